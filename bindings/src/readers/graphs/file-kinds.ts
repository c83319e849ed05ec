// Which format some files are in, and what each is for, by their names.
import { invalidData } from "../../errors.js";
import { baseName, isProse, isSystemFile, list } from "../file-roles.js";

export interface GraphFiles<File> {
  kind: "planetoid" | "tu" | "tables";
  byRole: Map<string, File>;
  /** The tables whose role is a guess from what the other files are called. */
  guessed: File[];
  notes: string[];
}

const planetoid = /^ind\.(.+?)\.(x|y|tx|ty|allx|ally|graph|test\.index)$/;
const tu = /^(?:(.*)_)?(A|graph_indicator|(?:graph|node|edge)_(?:labels|attributes))\.txt$/;
const tableEnding =
  /^[^.]*$|\.(csv|tsv|tab|txt|dat|edges|nodes|edgelist|el|mtx|cites|content|jsonl?|ndjson|smi|smiles)$/i;
const word = (words: string) => new RegExp(`(^|[^a-z])(${words})([^a-z]|$)`, "i");
// A name such as "graphs_edges.csv" has the first role that fits.
const tableNames = [
  ["edges", word("edges?|edgelist|links|cites")],
  ["nodes", word("nodes?|nodelist|vertices|content")],
  ["graphs", word("graphs|graph[-_ ]?labels")],
] as const;

const plainName = ({ name }: { name: string }) => baseName(name).replace(/\.gz$/i, "");

function byRoleOf<File extends { name: string }>(files: File[], roleOf: (name: string) => string | undefined) {
  const byRole = new Map<string, File>();
  for (const file of files) {
    const role = roleOf(plainName(file));
    const rival = role && byRole.get(role);
    if (rival)
      invalidData(
        `Several files are named like the ${role} file: ${list([rival, file])}. Give the files of one data set.`,
      );
    if (role) byRole.set(role, file);
  }
  return byRole;
}

function chooseSet<File extends { name: string }>(files: File[], pattern: RegExp, title: string, needed: string[]) {
  const sets = [...new Set(files.flatMap((file) => plainName(file).match(pattern)?.[1] ?? []))];
  if (sets.length > 1)
    invalidData(`These files belong to several ${title} sets: ${sets.join(", ")}. Give the files of one.`);
  const byRole = byRoleOf(files, (name) => name.match(pattern)?.[2]);
  const missing = needed.filter((role) => !byRole.has(role));
  if (missing.length > 0) {
    const names = missing.map((role) => (title === "TU" ? `${sets[0] ?? "DS"}_${role}.txt` : `ind.${sets[0]}.${role}`));
    invalidData(`This ${title} set lacks ${names.join(", ")}. Give all of its files, or their folder.`);
  }
  return byRole;
}

function chooseTables<File extends { name: string }>(files: File[]) {
  const tables = files.length === 1 ? files : files.filter((file) => tableEnding.test(plainName(file)));
  if (tables.length === 1) return { byRole: new Map(tables.map((file) => ["edges", file])), guessed: [] };
  const byRole = byRoleOf(tables, (name) => tableNames.find(([, pattern]) => pattern.test(name))?.[0]);
  const others = tables.filter((file) => ![...byRole.values()].includes(file));
  const open = ["edges", "nodes"].filter((role) => !byRole.has(role));
  const guessed = others.length === open.length ? others : [];
  for (const [i, file] of guessed.entries()) byRole.set(open[i] as string, file);
  if (!byRole.has("edges")) {
    invalidData(
      `None of these files is named edges: ${list(files)}. Give one file, tables named edges and nodes, or the files of a Planetoid or TU set.`,
    );
  }
  return { byRole, guessed };
}

export function chooseGraphFiles<File extends { name: string }>(given: readonly File[]): GraphFiles<File> {
  const files = given.filter(({ name }) => given.length === 1 || !(isSystemFile(name) || isProse(name)));
  if (files.length === 0) invalidData("There is no file of data to read.");
  const has = (pattern: RegExp) => files.some((file) => pattern.test(plainName(file)));
  const choose = (): Omit<GraphFiles<File>, "notes"> => {
    if (has(planetoid)) {
      const needed = ["allx", "ally", "tx", "ty", "y", "graph", "test.index"];
      return { kind: "planetoid", byRole: chooseSet(files, planetoid, "Planetoid", needed), guessed: [] };
    }
    if (has(/(^|_)graph_indicator\.txt$/) || (has(/_A\.txt$/) && has(/_(labels|attributes)\.txt$/))) {
      const byRole = chooseSet(files, tu, "TU", ["A", "graph_indicator"]);
      const readme = given.find((file) => /(^|_)readme\.txt$/i.test(plainName(file)) && !isSystemFile(file.name));
      if (readme) byRole.set("readme", readme);
      return { kind: "tu", byRole, guessed: [] };
    }
    return { kind: "tables", ...chooseTables(files) };
  };
  const chosen = choose();
  const unread = files.filter((file) => ![...chosen.byRole.values()].includes(file));
  return { ...chosen, notes: unread.length > 0 ? [`Not read: ${list(unread)}.`] : [] };
}
