// The state of one load, and how its readers speak about a place in a file.
import { invalidData } from "../../errors.js";
import type { LoadReport } from "../../results.js";
import type { Context } from "../../worker/context.js";
import { BadRows } from "../batch.js";

export interface Reading {
  report: LoadReport;
  skipBadRows: boolean;
  /** Lets other calls run, and rejects if the load was cancelled. */
  pause(): Promise<void>;
  reader: Context["reader"];
}

export type Note = (text: string) => void;

export const quoted = (text: string) => JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);

export function someOf(texts: readonly string[]): string {
  return texts.slice(0, 5).map(quoted).join(", ") + (texts.length > 5 ? `, and ${texts.length - 5} more` : "");
}

/** Where rows come from. A position is a line, or an index that `numberOf` turns into a line or an item's number. */
export class Origin {
  readonly #badRows: BadRows;

  constructor(
    readonly reading: Reading,
    readonly file: string,
    private readonly unit = "Line",
    private readonly numberOf = (position: number) => position,
  ) {
    this.#badRows = new BadRows({ skipBadRows: reading.skipBadRows, note: (text) => this.note(text) }, unit);
  }

  place(position: number): string {
    return `${this.unit.toLowerCase()} ${this.numberOf(position)}`;
  }

  note(text: string): void {
    this.reading.report.notes.push(this.file ? `${this.file}: ${text}` : text);
  }

  fail(position: number, problem: string): never {
    return invalidData(`${this.unit} ${this.numberOf(position)} ${problem}`);
  }

  /** Fails, unless bad rows are to be skipped. */
  badRow(position: number, problem: string): void {
    this.#badRows.found(() => this.numberOf(position), problem);
  }

  reportBadRows(): void {
    this.#badRows.report();
  }
}
