// Finds the facts in a table: under a header that names their columns, or else in its three columns.
import { TriplelabError } from "../errors.js";
import { delimiterOf, type Row, rowsOf } from "./delimited.js";
import { checkOfOtherColumns, describeHeader, headerIn, mayBeHeader } from "./header.js";

interface TableOptions {
  skipBadRows: boolean;
  note(text: string): void;
}

function isBlankOrComment({ cells }: Row): boolean {
  const filled = cells.filter(Boolean);
  return filled.length === 0 || (filled.length < 3 && filled[0]?.startsWith("#") === true && cells.length !== 3);
}

/** Textbooks write (head, relation, tail). */
function withoutBrackets(labels: string[]): string[] {
  if (!labels[0]?.startsWith("(")) return labels;
  const [head, tail] = [labels[0].match(/^\(\s*([^()]+)$/)?.[1], labels[2]?.match(/^([^()]+?)\s*\)[.;]?$/)?.[1]];
  return head && tail ? [head, labels[1] ?? "", tail] : labels;
}

class Layout {
  readonly #columns: number[];
  readonly #header: Row | undefined;
  readonly #checkOtherColumns: ((row: Row) => void) | undefined;

  constructor(firstRows: Row[], note: TableOptions["note"]) {
    const rows = firstRows.filter((row) => !isBlankOrComment(row));
    // Titles may stand above a header, but facts may not.
    const firstFull = rows.find((row) => row.cells.filter(Boolean).length >= 3);
    const header = firstFull && headerIn(firstFull);
    if (header) {
      this.#header = header.row;
      this.#columns = header.columns;
      this.#checkOtherColumns = checkOfOtherColumns(header);
      note(describeHeader(header) + (header.row === rows[0] ? "" : " The lines above it were skipped."));
      return;
    }
    const first = rows.reduce(
      (leftmost, row) => Math.min(leftmost, row.cells.findIndex(Boolean)),
      Number.POSITIVE_INFINITY,
    );
    this.#columns = [first, first + 1, first + 2];
    if (rows[0] && mayBeHeader(rows[0], rows.slice(1))) {
      note(`Line ${rows[0].line} was read as a fact. If it is a header, name its columns head, relation and tail.`);
    }
  }

  /** The row's head, relation and tail; what is wrong with it; or nothing, if it is not meant as a fact. */
  read(row: Row): string[] | string | undefined {
    const { line, cells } = row;
    const header = this.#header;
    if (header && (line <= header.line || cells.every((cell, i) => cell === header.cells[i]))) return undefined;
    const labels = this.#columns.map((column) => cells[column] ?? "");
    const filled = cells.filter(Boolean).length;
    const fits = header ? cells.findLastIndex(Boolean) < header.cells.length : filled === 3;
    if (fits && !labels.includes("")) {
      this.#checkOtherColumns?.(row);
      const runsOn = row.spansLines && labels.some((label) => label.includes("\n"));
      return runsOn
        ? `Line ${line} has a label that runs into the next line. Is a quote left open?`
        : withoutBrackets(labels);
    }
    if (isBlankOrComment(row)) return undefined;

    const shown = JSON.stringify(cells.filter(Boolean).join(" | ").slice(0, 80));
    if (filled >= 3 && fits)
      return `Line ${line} lacks its ${["head", "relation", "tail"][labels.indexOf("")]}: ${shown}.`;
    if (filled < 3) {
      return `Line ${line} has ${filled} ${filled === 1 ? "field" : "fields"}, but a fact needs a head, a relation and a tail, separated by tabs, commas or semicolons: ${shown}.`;
    }
    const advice = header
      ? "Put quotes around a label that holds the separator"
      : 'Add a header that names the columns "head", "relation" and "tail"';
    return `Line ${line} has ${filled} fields, and it is unclear which make the fact: ${shown}. ${advice}.`;
  }
}

/** Head, relation and tail of each fact in turn, in batches. */
export function* readTable(text: string, { skipBadRows, note }: TableOptions): Generator<string[]> {
  let layout: Layout | undefined;
  const skipped: number[] = [];
  for (const rows of rowsOf(text, delimiterOf(text))) {
    if (!layout && rows.every(isBlankOrComment)) continue;
    layout ??= new Layout(rows, note);
    const labels: string[] = [];
    for (const row of rows) {
      const fact = layout.read(row);
      if (typeof fact !== "string") labels.push(...(fact ?? []));
      else if (skipBadRows) skipped.push(row.line);
      else throw new TriplelabError("invalid-data", fact);
    }
    yield labels;
  }
  if (skipped.length > 0) {
    note(
      `Bad rows skipped: ${skipped.length}, at line ${skipped.slice(0, 5).join(", ")}${skipped.length > 5 ? ", …" : "."}`,
    );
  }
}
