// Finds the user's compilers, or installs ours where theirs will not do.
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { condaPrefix, pinnedEmscripten } from "./conda.js";
import { outputOf, which } from "./system.js";

const binaryenNeeded = "123";

/**
 * @param {string | undefined} banner the output of `--version`
 * @param {string} needed
 */
function isAtLeast(banner, needed) {
  const version = banner?.match(/\d+(\.\d+)*/)?.[0];
  return version !== undefined && version.localeCompare(needed, "en", { numeric: true }) >= 0;
}

/** The user's `emcc`, if it is new enough. */
export function usersEmscripten() {
  const emcc = which("emcc");
  return emcc && isAtLeast(outputOf(emcc, ["--version"]), pinnedEmscripten) ? emcc : undefined;
}

/** Emscripten's CMake toolchain file, the folders of its other tools, and the environment to run it in. */
export async function emscripten() {
  const emcc = usersEmscripten();
  const bin = emcc ? dirname(emcc) : join(await condaPrefix("emscripten"), "bin");
  // Only the compiler sees this PATH, so conda's Node and Python never hide the user's.
  /** @type {NodeJS.ProcessEnv} */
  const env = { ...process.env, PATH: `${bin}${delimiter}${process.env.PATH}` };
  if (!emcc) {
    // An emsdk that is too old may have left these behind.
    for (const name of Object.keys(env).filter((name) => /^(EM_|EMSDK)/.test(name))) delete env[name];
  }
  const setting = (/** @type {string} */ name) => outputOf(join(bin, "em-config"), [name], { env }) ?? "";
  const [binaryen, llvm] = [join(setting("BINARYEN_ROOT"), "bin"), setting("LLVM_ROOT")];
  // conda-forge pairs this Emscripten with a Binaryen that is too old to link with -O3.
  if (!isAtLeast(outputOf(join(binaryen, "wasm-opt"), ["--version"]), binaryenNeeded)) {
    env.EM_BINARYEN_ROOT = dirname(createRequire(import.meta.url).resolve("binaryen"));
  }
  return {
    env,
    binaryen,
    llvm,
    toolchainFile: join(setting("EMSCRIPTEN_ROOT"), "cmake/Modules/Platform/Emscripten.cmake"),
  };
}

/** The user's C++ compiler if it speaks C++20, and otherwise the Clang that comes with Emscripten. */
export async function nativeCompiler() {
  const compiler = process.env.CXX ?? which("c++");
  const input = "#include <bit>\n#include <span>\nauto one = std::bit_cast<int>(1U);";
  const probe = ["-std=c++20", "-fsyntax-only", "-x", "c++", "-"];
  if (compiler && outputOf(compiler, probe, { input }) !== undefined) return compiler;
  return join(await condaPrefix("emscripten"), "bin/clang++");
}
