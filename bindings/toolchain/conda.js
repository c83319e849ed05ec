// Installs pinned conda-forge packages into the toolchain folder, one prefix for each purpose.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { downloadMicromamba } from "./micromamba.js";
import { announce, isExecutable, root, run, toolchainFolder, unlessDone, which } from "./system.js";

const pinned = readFileSync(join(root, "environment.yml"), "utf8").match(/(?<=^ +- )\S+=\S+/gm) ?? [];
const isEmscripten = (/** @type {string} */ spec) => spec.startsWith("emscripten=");

// Emscripten is 2 GB and the user may have it, so it has a prefix of its own.
const packageSets = {
  emscripten: pinned.filter(isEmscripten),
  libraries: pinned.filter((spec) => !isEmscripten(spec)),
  linters: ["clang-tools=22.1.0", "clang=22.1.0"],
  peer: ["pytorch-cpu", "pytorch_geometric"],
  python: ["python", "numpy", "pandas", "safetensors"],
};

export const pinnedEmscripten = String(packageSets.emscripten[0]).replace("emscripten=", "");

async function packageManager() {
  const found = which("micromamba", "mamba", "conda");
  if (found) return found;
  const downloaded = join(toolchainFolder, "bin/micromamba");
  if (!isExecutable(downloaded)) await downloadMicromamba(downloaded);
  return downloaded;
}

/**
 * @param {keyof typeof packageSets} name
 * @returns {Promise<string>} the prefix
 */
export async function condaPrefix(name) {
  const prefix = join(toolchainFolder, name);
  const specs = packageSets[name];
  await unlessDone(join(prefix, ".installed"), `${prefix} ${specs}`, async () => {
    const manager = await packageManager();
    announce(`installing ${specs.join(" ")}`);
    rmSync(prefix, { recursive: true, force: true });
    const channel = ["--override-channels", "--channel", "conda-forge"];
    const cache = manager.startsWith(toolchainFolder) && { MAMBA_ROOT_PREFIX: join(toolchainFolder, "cache") };
    run(manager, ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, ...specs], {
      env: { ...process.env, ...cache },
    });
  });
  return prefix;
}
