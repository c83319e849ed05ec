import { join } from "node:path";
import { emscripten, nativeCompiler } from "./compilers.js";
import { condaPrefix } from "./conda.js";
import { root, run, runAlongside, unlessDone } from "./system.js";

/**
 * @param {string} name the folder under build/
 * @param {string[]} settings
 * @param {NodeJS.ProcessEnv} [env]
 */
async function configure(name, settings, env) {
  const bin = join(await condaPrefix("libraries"), "bin");
  const folder = join(root, "build", name);
  const args = ["-S", root, "-B", folder, "-GNinja", `-DCMAKE_MAKE_PROGRAM=${join(bin, "ninja")}`, ...settings];
  await unlessDone(join(folder, ".configured"), args.join(" "), () =>
    run(join(bin, "cmake"), ["--fresh", "--log-level=WARNING", ...args], { env }),
  );
  return {
    folder,
    /** Notices files that have come or gone. */
    refresh: () => run(join(bin, "cmake"), ["--log-level=WARNING", folder], { env }),
    build: () => runAlongside(join(bin, "cmake"), ["--build", folder], { env }),
    test: () =>
      run(join(bin, "ctest"), ["--test-dir", folder, "--output-on-failure", "--parallel"], { stdio: "inherit" }),
    fuzz: () =>
      run(join(bin, "ctest"), ["--test-dir", folder, "--output-on-failure", "--parallel", "-R", "^Fuzz"], {
        stdio: "inherit",
        env: { ...process.env, TRIPLELAB_FUZZ_ROUNDS: "500000" },
      }),
  };
}

/** @param {"simd" | "threads"} variant */
export async function wasmProject(variant) {
  const { env, toolchainFile } = await emscripten();
  const settings = [`-DCMAKE_TOOLCHAIN_FILE=${toolchainFile}`, `-DTRIPLELAB_THREADS=${variant === "threads"}`];
  return configure(variant, settings, env);
}

/** @param {string} [sanitizers] */
export async function nativeProject(sanitizers = "") {
  const settings = [`-DCMAKE_CXX_COMPILER=${await nativeCompiler()}`, `-DTRIPLELAB_SANITIZE=${sanitizers}`];
  return configure(sanitizers.replace(",", "-") || "native", settings);
}
