import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { catalogue, datasetNamed } from "../catalogue.js";
import { TriplelabError } from "../errors.js";
import type { GraphSource } from "../graph-source.js";
import { assignParts } from "../readers/parts.js";
import { requireReadableSize } from "../readers/text.js";

/** DATA is a file, a folder or, if there is no such path, a name in the catalogue. */
export function sourceOf(data: string): GraphSource {
  if (!existsSync(data)) {
    if (datasetNamed(data)) return { dataset: data };
    const names = catalogue.map((dataset) => dataset.name).join(", ");
    throw new TriplelabError(
      "invalid-data",
      `There is no file or folder "${data}", and the catalogue has only ${names}.`,
    );
  }
  const paths = statSync(data).isDirectory()
    ? readdirSync(data)
        .filter((name) => !name.startsWith("."))
        .sort()
        .map((name) => join(data, name))
        .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile())
    : [data];
  if (paths.length === 0) throw new TriplelabError("invalid-data", `The folder "${data}" holds no files.`);

  // Only the files that will be read are opened, and each only if it is within the limit.
  const wanted = new Set(
    assignParts(paths.map((name) => ({ name: basename(name) }))).chosen.map(({ file }) => file.name),
  );
  const contentOf = (path: string) => {
    if (!wanted.has(basename(path))) return "";
    requireReadableSize(statSync(path).size);
    return readFileSync(path);
  };
  return { files: paths.map((path) => ({ name: basename(path), content: contentOf(path) })) };
}
