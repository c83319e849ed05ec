// What each of several files is for, by its name.
import { invalidData, TriplelabError } from "../errors.js";
import type { Part } from "../results.js";
import { partWords } from "./part-names.js";

/** None for facts that are not split yet. */
export type Role = Part | "names" | "entityNames" | "relationNames" | "candidates" | undefined;

const maxFilesRead = 32;
const ending = String.raw`(\.(txt|tsv|csv|tab|nt|ttl|jsonl?|ndjson))?(\.gz)?$`;
const named = (stem: string) => new RegExp(`${stem}${ending}`, "i");

const partPatterns = partWords.map(([role, words]) => ({
  role,
  // A set's name may come first, as in kg-test.csv.
  pattern: named(`${role === "unknown" ? "^" : "(^|[-_. ])"}(${words})`),
}));
const sidePatterns: { role: Role; pattern: RegExp }[] = [
  { role: "names", pattern: named("^names") },
  { role: "entityNames", pattern: named(String.raw`^((entity|node)([-_ ]?names|2text|2name)|entities(?=\.json))`) },
  { role: "relationNames", pattern: named(String.raw`^(relation([-_ ]?names|2text|2name)|relations(?=\.json))`) },
  { role: "candidates", pattern: named(String.raw`^(candidates|regions\.list)`) },
];

export const baseName = (path: string) => path.replace(/.*[/\\]/, "");
// Such as the "._train.txt" that macOS leaves, or a spreadsheet's lock file.
export const isSystemFile = (path: string) => /^(\.|~\$|thumbs\.db$|desktop\.ini$)/i.test(baseName(path));
export const isProse = (path: string) => /readme|licen[cs]e|\.(md|pdf|html?)$/i.test(baseName(path));

export function list(files: { name: string }[]): string {
  return (
    files
      .slice(0, 8)
      .map((file) => file.name)
      .join(", ") + (files.length > 8 ? `, and ${files.length - 8} more` : "")
  );
}

/** One file is a whole graph. Of several, the names say what each holds. */
export function assignRoles<File extends { name: string }>(given: readonly File[]) {
  const files = given.length > 1 ? given.filter((file) => !isSystemFile(file.name)) : given;
  if (files.length <= 1) return { chosen: files.map((file) => ({ file, role: undefined as Role })), notes: [] };

  const matching = (patterns: typeof sidePatterns) =>
    patterns.flatMap(({ role, pattern }) =>
      files.filter((file) => pattern.test(baseName(file.name))).map((file) => ({ file, role })),
    );
  // neg_test.tsv ends like a test file, and test_neg.tsv like a file of false facts. The narrowest part stands.
  const narrowness = ({ role }: { role: Role }) => (role?.endsWith("False") ? 2 : role === "false" ? 1 : 0);
  const all = matching(partPatterns);
  const beside = matching(sidePatterns);
  if (all.length + beside.length > maxFilesRead) {
    throw new TriplelabError(
      "too-large",
      `Over ${maxFilesRead} of these files are named like a part of a graph. Give the files of one.`,
    );
  }
  const parts = all.filter(
    (one) => !all.some((other) => other.file === one.file && narrowness(other) > narrowness(one)),
  );
  const placed = new Set([...parts, ...beside].map(({ file }) => file));
  const unused = files.filter((file) => !placed.has(file));
  const has = (wanted: Part) => parts.some(({ role }) => role === wanted);
  const isSplit = has("valid") || has("test");

  const [only, ...others] = unused.filter((file) => !isProse(file.name));
  if (!has("train")) {
    if (isSplit || !only || others.length > 0) {
      invalidData(
        `None of these files is named train: ${list([...files])}. Give one file, or files named train, valid and test.`,
      );
    }
    parts.unshift({ file: only, role: "train" });
    unused.splice(unused.indexOf(only), 1);
  }
  for (const { role } of parts) {
    const rivals = parts.filter((one) => one.role === role).map(({ file }) => file);
    if (rivals.length > 1)
      invalidData(`Several files are named like the ${role} part: ${list(rivals)}. Give the files of one graph.`);
  }
  const chosen = [...parts, ...beside].map(({ file, role }) => ({
    file,
    role: role === "train" && !isSplit ? undefined : role,
  }));
  return { chosen, notes: unused.length > 0 ? [`Not read, since the name says no part: ${list(unused)}.`] : [] };
}
