import { createHash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import type { FileCache } from "../host.js";

export async function readBlob(path: string): Promise<Blob> {
  return new Blob([await readFile(path)]);
}

/** Whatever interrupts it, the path holds the old file or the whole new one. */
export async function writeAtomically(path: string, content: Blob): Promise<void> {
  const draft = join(dirname(path), `.${basename(path)}.${randomUUID()}.part`);
  try {
    await writeFile(draft, new Uint8Array(await content.arrayBuffer()), { flush: true });
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}

export async function readLocalCopy(path: string): Promise<Blob | undefined> {
  const folder = process.env.TRIPLELAB_DATA;
  return folder && existsSync(join(folder, path)) ? readBlob(join(folder, path)) : undefined;
}

function cachePath(url: string): string {
  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "triplelab", "data");
  return join(folder, createHash("sha256").update(url).digest("hex"));
}

export const cache: FileCache = {
  find: (url) => readBlob(cachePath(url)),
  keep: async (url, content) => {
    await mkdir(dirname(cachePath(url)), { recursive: true });
    await writeAtomically(cachePath(url), content);
  },
  forget: (url) => rm(cachePath(url), { force: true }),
};
