import { createHash } from "node:crypto";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { announce, SetupError } from "./system.js";

const release =
  process.env.TRIPLELAB_MICROMAMBA_URL ?? "https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0";

/** @type {Record<string, string | undefined>} */
const platforms = {
  "linux x64": "linux-64",
  "linux arm64": "linux-aarch64",
  "darwin x64": "osx-64",
  "darwin arm64": "osx-arm64",
};

/** @param {string} name */
async function fetchAsset(name) {
  const response = await fetch(`${release}/${name}`, { signal: AbortSignal.timeout(300_000) });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}

/** @param {string} path */
export async function downloadMicromamba(path) {
  announce("downloading micromamba");
  try {
    const platform = platforms[`${process.platform} ${process.arch}`];
    if (!platform) throw new Error(`no build for ${process.platform} on ${process.arch}`);
    const program = await fetchAsset(`micromamba-${platform}`);
    const published = String(await fetchAsset(`micromamba-${platform}.sha256`));
    if (!published.startsWith(createHash("sha256").update(program).digest("hex"))) {
      throw new Error("its checksum does not match");
    }
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.part`, program, { mode: 0o755 });
    renameSync(`${path}.part`, path);
  } catch (error) {
    const cause = error instanceof Error ? error.message : error;
    throw new SetupError(`could not download micromamba (${cause}): install micromamba, mamba or conda and try again`);
  }
}
