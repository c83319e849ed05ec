import { accessSync, constants, mkdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { TriplelabError } from "../errors.js";
import { writeAtomically } from "../hosts/node-files.js";
import type { ExportedFile } from "../results.js";
import { startOf } from "./data.js";

/** A command's result, for scripts and for people. */
export interface Output {
  json: object;
  text: string;
}

export async function timed<T>(work: () => Promise<T>): Promise<[result: T, seconds: number]> {
  const start = performance.now();
  return [await work(), (performance.now() - start) / 1000];
}

/** Prints to standard error, at most every two seconds. */
export function progressPrinter<Progress>(describe: (progress: Progress) => string): (progress: Progress) => void {
  let printedAt = performance.now();
  return (progress) => {
    if (performance.now() - printedAt < 2000) return;
    printedAt = performance.now();
    console.error(describe(progress));
  };
}

function refuse(path: string, reason: string): never {
  throw new TriplelabError("invalid-option", `Cannot write "${path}": ${reason}.`);
}

/** Ask before long work, so that its result has somewhere to go. Only a file that starts like `ownKind` may be replaced. */
export function requireWritable(path: string | undefined, ownKind: RegExp): void {
  if (path === undefined) return;
  const existing = statSync(path, { throwIfNoEntry: false });
  if (path === "" || /[/\\]$/.test(path) || (existing && !existing.isFile())) refuse(path, "it must name a file");
  if (!statSync(dirname(path), { throwIfNoEntry: false })?.isDirectory()) refuse(path, "its folder does not exist");
  if (existing && existing.size > 0 && !ownKind.test(startOf(path)))
    refuse(path, "a file of another kind is there, and would be lost");
  accessSync(dirname(path), constants.W_OK);
}

/** Into a folder that is made if need be. Files that are there already stay, and stop the export. */
export async function writeFiles(folder: string, files: ExportedFile[]): Promise<string[]> {
  const paths = files.map(({ name }) => join(folder, name));
  const taken = paths.find((path) => statSync(path, { throwIfNoEntry: false }));
  if (taken) refuse(taken, "it exists. Remove it, or choose another folder");
  mkdirSync(folder, { recursive: true });
  for (const { name, content } of files) await writeAtomically(join(folder, name), content);
  return paths;
}
