// Rows under named columns, whether they come from delimited text or from JSON.
import { type Row, rowsOf, steadiestDelimiterOf } from "../delimited.js";
import { Comments } from "../typed-rows.js";
import { type Origin, quoted } from "./reading.js";

/** A visitor with slow work returns a promise now and then, which is awaited. */
export type RowVisitor = (row: Row) => unknown;

export interface Table {
  origin: Origin;
  names: string[];
  /** The first rows. */
  sample: Row[];
  /** Calls `visit` with each well-formed row, pausing now and then. */
  forEachRow(visit: RowVisitor): Promise<void>;
  delimiter?: string;
  /** The column that is the label, whatever the others are called. */
  labelName?: RegExp;
}

/** How far down a header may stand. */
export const maxTitleRows = 10;

export const extentOf = ({ cells }: Row) => cells.findLastIndex(Boolean) + 1;

/** The commonest, and the first of those. */
export function usualOf(numbers: number[]): number {
  const counts = new Map<number, number>();
  for (const number of numbers) counts.set(number, (counts.get(number) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}

/** Delimited text whose header has yet to be found. */
export class DelimitedText {
  readonly delimiter: string;
  /** The first rows, without comments and blank ones. */
  readonly firstRows: Row[];
  /** The comment just above the first row, as cells, since a header may stand in it. */
  readonly lastComment: Row | undefined;

  constructor(
    private readonly text: string,
    readonly origin: Origin,
  ) {
    // A lone column's cells may hold spaces.
    const isOneColumn = /^\s*"?(id|node|name|smiles)"?[\r\n]/i.test(text);
    this.delimiter = isOneColumn ? "\t" : steadiestDelimiterOf(text);
    const piece = this.#pieces().next().value ?? [];
    const comments = new Comments(this.delimiter, 2);
    this.firstRows = piece.slice(0, 2000).flatMap((row) => comments.strip(row) ?? []);
    const above = piece.findLast((row) => row.line < (this.firstRows[0]?.line ?? 0) && extentOf(row) > 0);
    const cells = above?.cells.map((cell, i) => (i === 0 ? cell.replace(/^[#%/]+\s*/, "") : cell)) ?? [];
    this.lastComment = above && { ...above, cells: this.delimiter === " " ? cells.filter(Boolean) : cells };
  }

  #pieces(): Generator<Row[], undefined> {
    // Excel's hint at the separator is no row.
    return rowsOf(this.text.replace(/^"?sep=."?(?=[\r\n])/, ""), this.delimiter);
  }

  /** The rows that could be a header: one in a comment, or one with only titles above it. */
  get headerCandidates(): Row[] {
    const width = usualOf(this.firstRows.map(({ cells }) => cells.length));
    const inComment = this.lastComment?.cells.length === width ? [this.lastComment] : [];
    return [...this.firstRows.slice(0, maxTitleRows), ...inComment];
  }

  /** `names` replace those of the header, if any. */
  under(header: Row, names = header.cells.slice(0, extentOf(header))): Table {
    const seen = new Set<string>();
    const twice = names.find((name) => name && seen.size === seen.add(name).size);
    if (twice) this.origin.fail(header.line, `has two columns called ${quoted(twice)}. Rename one.`);
    const above = this.firstRows.filter(({ line }) => line < header.line);
    if (above.filter((row) => row.cells.filter(Boolean).length >= Math.max(names.length, 2)).length > 1) {
      this.origin.fail(header.line, "looks like a header, but full rows stand above it. Move it to the top.");
    }
    if (above.length > 0) this.origin.note(`Line ${header.line} is the header. The lines above it were skipped.`);
    return this.#table(names, header.line, header);
  }

  /** Columns are called column1, column2 and so on. */
  withoutHeader(afterLine: number, leastWidth = 2): Table {
    const rows = this.firstRows.filter(({ line }) => line > afterLine);
    const length = usualOf(rows.map(({ cells }) => cells.length));
    const width = Math.max(leastWidth, ...rows.filter(({ cells }) => cells.length === length).map(extentOf));
    return this.#table(
      Array.from({ length: width }, (_, i) => `column${i + 1}`),
      afterLine,
    );
  }

  #table(names: string[], afterLine: number, header?: Row): Table {
    const { origin, delimiter } = this;
    const isData = ({ line, cells }: Row) => line > afterLine && !header?.cells.every((cell, i) => cell === cells[i]);
    const forEachRow = async (visit: RowVisitor) => {
      const comments = new Comments(delimiter, names.length);
      for (const piece of this.#pieces()) {
        for (const whole of piece) {
          const row = isData(whole) && comments.strip(whole);
          if (!row) continue;
          const { cells, line } = row;
          if (cells.length === names.length || (cells.length > names.length && extentOf(row) <= names.length)) {
            const pause = visit(row);
            if (pause) await pause;
            continue;
          }
          // Skipping such a row would lose every line that the quote has swallowed.
          if (row.spansLines) origin.fail(line, "has a cell that runs into the next line. Is a quote left open?");
          const advice = cells.length > names.length ? " Put quotes around a cell that holds the separator." : "";
          const fields = `${cells.length} ${cells.length === 1 ? "field" : "fields"}`;
          origin.badRow(
            line,
            `has ${fields}, but the table has ${names.length} columns: ${quoted(cells.join(" | "))}.${advice}`,
          );
        }
        await origin.reading.pause();
      }
      origin.reportBadRows();
      for (const note of comments.notes) origin.note(note);
    };
    return { origin, names, delimiter, forEachRow, sample: this.firstRows.filter(isData) };
  }
}
