// Columns that say which part a row belongs to. Ignoring them would train on test facts, or take false facts for true.
import { invalidData } from "../errors.js";
import type { Part } from "../results.js";
import type { Header } from "./header.js";
import { partNamed } from "./part-names.js";

export function truthIn(value: string): boolean | undefined {
  if (/^(\+?1([.,]0+)?|t(rue)?|y(es)?|pos(itive)?)$/i.test(value)) return true;
  return /^((0|-1)([.,]0+)?|f(alse)?|no?|neg(ative)?)$/i.test(value) ? false : undefined;
}

export class PartColumns {
  readonly #names: string[];
  readonly #split: number;
  readonly #truth: number;

  /** A plain graph has no parts, and its edges may well have labels. */
  constructor({ row: { cells }, columns }: Header) {
    const find = (name: RegExp) =>
      cells.findIndex((cell, column) => columns.length === 3 && name.test(cell) && !columns.includes(column));
    this.#names = cells;
    this.#split = find(/^(split|part|set)$/i);
    this.#truth = find(/^(label|truth|(is[ _]?)?true|y)$/i);
  }

  get indexes(): number[] {
    return [this.#split, this.#truth].filter((index) => index >= 0);
  }

  /** `outer` is the part that the file or a heading names. */
  partOf(cells: string[], outer: Part | undefined, line: () => number): Part | undefined {
    const read = <Meaning>(index: number, meaningOf: (value: string) => Meaning | undefined, expected: string) =>
      meaningOf(cells[index] ?? "") ??
      invalidData(
        `Line ${line()} has ${JSON.stringify(cells[index]?.slice(0, 80) ?? "")} under "${this.#names[index]}", where ${expected} belongs. If the column means something else, rename it.`,
      );
    const part = this.#split < 0 ? outer : read(this.#split, partNamed, "train, valid or test");
    if (this.#truth < 0 || read(this.#truth, truthIn, "true or false")) return part;
    if (part === "valid" || part === "test") return `${part}False`;
    return part === undefined || part === "train" ? "false" : part;
  }
}
