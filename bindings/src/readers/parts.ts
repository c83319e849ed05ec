import { TriplelabError } from "../errors.js";
import type { Part } from "../results.js";

// In the order of loading, which fixes the order of the labels.
const partNames: [Part, RegExp][] = [
  ["train", /(^|[-_. ])train(ing)?$/i],
  ["valid", /(^|[-_. ])(valid(ation)?|val|dev)$/i],
  ["false", /^false$/i],
  ["unknown", /^unknown$/i],
  ["test", /(^|[-_. ])test(ing)?$/i],
];

function partOf(path: string): Part | undefined {
  // Names that start with a dot are the system's, such as the "._train.txt" that macOS leaves.
  const stem = path.match(/(?:^|[/\\])([^./\\][^/\\]*?)(?:\.(?:txt|tsv|csv|tab))?$/i)?.[1] ?? "";
  return partNames.find(([, pattern]) => pattern.test(stem))?.[0];
}

/** One file is a whole graph. Of several, the names say which part each holds. */
export function assignParts<File extends { name: string }>(files: readonly File[]) {
  const named = partNames.flatMap(([part]) =>
    files.filter((file) => partOf(file.name) === part).map((file) => ({ file, part: part as Part | undefined })),
  );
  if (files.length <= 1) return { chosen: files.map((file) => ({ file, part: undefined })), notes: [] };

  const has = (wanted: Part) => named.some(({ part }) => part === wanted);
  if (!has("train")) {
    const some = files.slice(0, 5).map((file) => file.name);
    throw new TriplelabError(
      "invalid-data",
      `None of these files is named train: ${some.join(", ")}. Give one file, or files named train, valid and test.`,
    );
  }
  for (const entry of named) {
    if (entry.part === "train" && !has("valid") && !has("test")) entry.part = undefined;
  }
  const unused = files.filter((file) => !partOf(file.name)).map((file) => file.name);
  return {
    chosen: named,
    notes: unused.length > 0 ? [`Not read, since the name says no part: ${unused.join(", ")}.`] : [],
  };
}
