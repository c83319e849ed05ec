import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { nativeProject, wasmProject } from "./cmake.js";
import { emscripten } from "./compilers.js";
import { condaPrefix } from "./conda.js";
import { runTool } from "./packages.js";
import { announce, outputOf, root, run } from "./system.js";

/**
 * @param {RegExp} pattern
 * @param {string[]} folders
 */
function filesIn(pattern, ...folders) {
  return folders.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
      .filter((file) => pattern.test(file))
      .map((file) => join(folder, file)),
  );
}

const linter = async (/** @type {string} */ name) => join(await condaPrefix("linters"), "bin", name);
const cppFiles = () => filesIn(/\.(cpp|h)$/, "core", "bindings/embind", "tests/core");

/**
 * @param {string[]} files
 * @param {string[]} args
 */
async function tidy(files, args) {
  const command = [await linter("clang-tidy"), "--quiet", ...args];
  run("xargs", ["-n1", `-P${availableParallelism()}`, ...command], { input: files.join("\n"), stdio: ["pipe", 2, 2] });
}

/** The files that CMake compiles, each of which includes several of ours. */
function unitsOf(/** @type {string} */ folder) {
  /** @type {{ file: string }[]} */
  const commands = JSON.parse(readFileSync(join(folder, "compile_commands.json"), "utf8"));
  return commands.map(({ file }) => file);
}

export async function format() {
  run(await linter("clang-format"), ["-i", ...cppFiles()]);
  runTool("biome", "check", "--write");
}

export async function lint() {
  run(await linter("clang-format"), ["--dry-run", "--Werror", ...cppFiles()]);
  runTool("biome", "ci", "--error-on-warnings");
  runTool("tsc");

  announce("running clang-tidy");
  const native = await nativeProject();
  native.refresh();
  await tidy(unitsOf(native.folder), ["-p", native.folder]);
  // The bindings compile only for WebAssembly, with flags that em++ adds by itself.
  const { env, toolchainFile } = await emscripten();
  const flags = outputOf(join(dirname(toolchainFile), "../../../em++"), ["--cflags"], { env })?.split(" ") ?? [];
  const extra = [
    ...flags.filter((flag) => !/^-(mllvm|enable|disable|combiner)/.test(flag)),
    "-Wno-unused-command-line-argument",
  ];
  const wasm = await wasmProject("simd");
  const bindings = unitsOf(wasm.folder).filter((file) => file.includes("bindings/embind/"));
  await tidy(bindings, ["-p", wasm.folder, ...extra.map((flag) => `--extra-arg=${flag}`)]);
}
