// Finds the facts in a table: under a header that names their columns, or else in its three columns.
import { TriplelabError } from "../errors.js";
import { delimiterOf, type Row, rowsOf } from "./delimited.js";

interface TableOptions {
  skipBadRows: boolean;
  note(text: string): void;
}

const columnNames = [
  /^(head|subject|source|from|h|s)([ _-]?(entity|id|label|name))?$/i,
  /^(relation(ship)?|predicate|property|rel|edge|type|r|p)([ _-]?(type|id|label|name))?$/i,
  /^(tail|object|target|to|t|o)([ _-]?(entity|id|label|name))?$/i,
];
const rowsSearchedForHeader = 20;

function isBlankOrComment({ cells }: Row): boolean {
  const filled = cells.filter(Boolean);
  return filled.length === 0 || (filled.length < 3 && filled[0]?.startsWith("#") === true && cells.length !== 3);
}

function namedColumns({ cells }: Row): number[] | undefined {
  const columns = columnNames.map((name) => cells.findIndex((cell) => name.test(cell.replace(/^#\s*/, ""))));
  return columns.includes(-1) ? undefined : columns;
}

class Layout {
  readonly #columns: number[];
  readonly #header: Row | undefined;

  constructor(firstRows: Row[], note: TableOptions["note"]) {
    const rows = firstRows.filter((row) => !isBlankOrComment(row)).slice(0, rowsSearchedForHeader);
    const isFull = (row: Row) => row.cells.filter(Boolean).length >= 3;
    // Titles may stand above a header, but facts may not.
    const candidate = rows.find(isFull);
    const columns = candidate && namedColumns(candidate);
    if (!candidate || !columns) {
      const first = Math.min(...rows.map((row) => row.cells.findIndex(Boolean)));
      this.#columns = [first, first + 1, first + 2];
      return;
    }
    this.#header = candidate;
    this.#columns = columns;
    const names = columns.map((column) => candidate.cells[column]).join(", ");
    const above = candidate === rows[0] ? "" : " The lines above it were skipped.";
    note(`Line ${candidate.line} is a header, so facts were read from the columns ${names}.${above}`);
  }

  /** The row's head, relation and tail; what is wrong with it; or nothing, if it is not meant as a fact. */
  read(row: Row): string[] | string | undefined {
    const { line, cells } = row;
    const header = this.#header;
    if (header && (line <= header.line || cells.every((cell, i) => cell === header.cells[i]))) return undefined;
    const labels = this.#columns.map((column) => cells[column] ?? "");
    const filled = cells.filter(Boolean).length;
    const fits = header ? cells.findLastIndex(Boolean) < header.cells.length : filled === 3;
    if (fits && !labels.includes("")) return labels;
    if (isBlankOrComment(row)) return undefined;
    const shown = JSON.stringify(cells.filter(Boolean).join(" | ").slice(0, 80));
    if (filled < 3 || fits) {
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
