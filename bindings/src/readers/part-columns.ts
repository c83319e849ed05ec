// Columns that say which part a row belongs to. Ignoring them would train on test facts, or take false facts for true.
import type { Part } from "../results.js";
import type { Header } from "./header.js";
import { partNamed } from "./part-names.js";

function truthIn(value: string): boolean | undefined {
  if (/^(1|true|yes)$/i.test(value)) return true;
  return /^(0|-1|false|no)$/i.test(value) ? false : undefined;
}

/** A column with such a name may be about something else. Then none of its values may look decisive. */
class Column<Meaning> {
  #decides = false;
  #strange: string | undefined;

  constructor(
    readonly index: number,
    private readonly name: string,
    private readonly meaningOf: (value: string) => Meaning | undefined,
    private readonly expected: string,
  ) {}

  read(cells: string[]): Meaning | undefined {
    const value = cells[this.index] ?? "";
    const meaning = this.meaningOf(value);
    if (meaning === undefined) this.#strange ??= value;
    else this.#decides ||= meaning !== true;
    return meaning;
  }

  get problem(): string | undefined {
    if (!this.#decides || this.#strange === undefined) return undefined;
    return `leaves the column "${this.name}" in doubt: it should hold only ${this.expected}, but it also holds "${this.#strange}". Correct or rename it.`;
  }
}

export class PartColumns {
  readonly #split: Column<Part> | undefined;
  readonly #truth: Column<boolean> | undefined;

  constructor({ row: { cells }, columns }: Header) {
    const find = <Meaning>(name: RegExp, meaningOf: (value: string) => Meaning | undefined, expected: string) => {
      const index = cells.findIndex((cell, column) => name.test(cell) && !columns.includes(column));
      return index < 0 ? undefined : new Column(index, String(cells[index]), meaningOf, expected);
    };
    this.#split = find(/^(split|part|set)$/i, partNamed, "train, valid or test");
    this.#truth = find(/^(label|truth|(is[ _]?)?true|y)$/i, truthIn, "true or false");
  }

  get indexes(): number[] {
    return [this.#split, this.#truth].flatMap((column) => column?.index ?? []);
  }

  /** Check this after each row. */
  get problem(): string | undefined {
    return this.#split?.problem ?? this.#truth?.problem;
  }

  /** `outer` is the part that the file or a heading names. */
  partOf(cells: string[], outer: Part | undefined): Part | undefined {
    const part = this.#split?.read(cells) ?? outer;
    if (this.#truth?.read(cells) !== false) return part;
    if (part === "valid" || part === "test") return `${part}False`;
    return part === undefined || part === "train" ? "false" : part;
  }
}
