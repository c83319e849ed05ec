import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { catalogue, type Dataset, datasetNamed, graphCatalogue } from "../catalogue.js";
import { invalidData } from "../errors.js";
import type { FileLike } from "../graph-source.js";
import { readBlob } from "../hosts/node-files.js";
import { assignRoles } from "../readers/file-roles.js";
import { chooseGraphFiles } from "../readers/graphs/file-kinds.js";
import { requireReadableSize, textOf } from "../readers/text.js";

/** The files directly in a folder or, if it holds only one more folder, in that. */
function pathsIn(folder: string): string[] {
  const paths = readdirSync(folder)
    .filter((name) => !name.startsWith(".") && name !== "__MACOSX")
    .sort()
    .map((name) => join(folder, name));
  const files = paths.filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  if (files.length > 0) return files;
  const [inner, ...others] = paths;
  return inner && others.length === 0
    ? pathsIn(inner)
    : invalidData(`The folder "${folder}" holds no files of its own.`);
}

/** Up to a megabyte, which is enough to tell what a file is. Empty if there is no such file. */
export function startOf(path: string): string {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return "";
  const [file, start] = [openSync(path, "r"), Buffer.alloc(1 << 20)];
  const length = readSync(file, start);
  closeSync(file);
  return start.toString("latin1", 0, length);
}

interface Found {
  path: string;
  name: string;
}

/** DATA is a file, a folder or, if there is no such path, a name in the catalogue. */
async function locate(
  data: string,
  datasets: readonly Dataset[],
  choose: (files: Found[]) => Found[],
  folder = data,
): Promise<{ dataset: string } | { files: FileLike[] }> {
  if (!existsSync(data)) {
    if (datasetNamed(data, datasets)) return { dataset: data };
    const names = datasets.map((dataset) => dataset.name).join(", ");
    invalidData(`There is no file or folder "${data}", and the catalogue has only ${names}.`);
  }
  const files = (statSync(data).isDirectory() ? pathsIn(folder) : [data]).map((path) => ({
    path,
    name: basename(path),
  }));
  // Only the files that will be read are opened, and each only if it is within the limit.
  const wanted = new Set(choose(files).map(({ path }) => path));
  const contentOf = async (path: string) => {
    if (!wanted.has(path)) return "";
    requireReadableSize(statSync(path).size);
    return readBlob(path);
  };
  return { files: await Promise.all(files.map(async ({ path, name }) => ({ name, content: await contentOf(path) }))) };
}

export function sourceOf(data: string) {
  return locate(data, catalogue, (files) => assignRoles(files).chosen.map(({ file }) => file));
}

/** PyTorch Geometric keeps a set's own files in NAME/raw, beside a folder of its tensors. */
export async function attributedSourceOf(data: string) {
  const raw = [join(data, "raw"), join(data, basename(data), "raw")].find((path) => existsSync(path));
  return locate(data, graphCatalogue, (files) => [...chooseGraphFiles(files).byRole.values()], raw);
}

/** A rule has brackets, so anything else must be a file of them. */
export async function readRules(given: string): Promise<string> {
  if (existsSync(given)) return textOf(await readBlob(given));
  return given.includes("(") ? given : invalidData(`There is no file "${given}", and that is not a rule either.`);
}

export function readSavedModel(path: string): Promise<Blob> {
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
  return isFile
    ? readBlob(path)
    : invalidData(`There is no file "${path}". Save a model with: triplelab train DATA --out FILE`);
}
