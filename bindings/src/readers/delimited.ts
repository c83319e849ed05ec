// Cuts delimited text into rows of trimmed cells.
import Papa from "papaparse";
import { TriplelabError } from "../errors.js";

export interface Row {
  line: number;
  cells: string[];
  /** Whether a quoted cell holds a line end. */
  spansLines: boolean;
}

const pieceLength = 1 << 19;

// Tab-separated files are mostly written without quoting, so there a quote is part of the label unless it wraps
// the whole cell, as a spreadsheet writes it.
function unquote(cell: string): string {
  return /^"(?:[^"]|"")*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"').trim() : cell;
}

function parse(piece: string, delimiter: string) {
  const plain = delimiter === "\t" || !piece.includes('"');
  // People type a space after the comma, and a quote counts only at the start of a cell.
  const spaced = new RegExp(`("(?:[^"]|"")*")|(^|${delimiter}) +(?=")`, "gm");
  const text = plain ? piece : piece.replace(spaced, "$1$2");
  return Papa.parse<string[]>(text, { delimiter, newline: "\n", fastMode: plain });
}

function withUnixLineEnds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** The separator that gives the most of the first lines three cells or more, or failing that, two. */
export function delimiterOf(text: string): string {
  const sample = withUnixLineEnds(text.slice(0, 1 << 16))
    .split("\n", 50)
    .join("\n");
  const merit = (delimiter: string) =>
    parse(sample, delimiter).data.reduce((sum, cells) => sum + ([0, 0, 1, 101][cells.length] ?? 100), 0);
  return ["\t", ";", ","].reduce((best, next) => (merit(next) > merit(best) ? next : best));
}

/** Pieces that end at a line's end, and never inside a quoted cell. */
function* piecesOf(text: string, delimiter: string): Generator<string> {
  const lineEnd = /\r\n?|\n|$/g;
  const endFrom = (position: number) => {
    lineEnd.lastIndex = position;
    return lineEnd.test(text) ? lineEnd.lastIndex : text.length;
  };
  const oddQuotes = (piece: string) => delimiter !== "\t" && piece.split('"').length % 2 === 0;
  for (let start = 0; start < text.length; ) {
    let end = endFrom(start + pieceLength);
    for (let open = oddQuotes(text.slice(start, end)); open && end < text.length; ) {
      const next = endFrom(end);
      open = !oddQuotes(text.slice(end, next));
      end = next;
    }
    yield withUnixLineEnds(text.slice(start, end));
    start = end;
  }
}

/** The rows in batches, so that a large file can be read in slices. */
export function* rowsOf(text: string, delimiter: string): Generator<Row[]> {
  let line = 1;
  for (const piece of piecesOf(text, delimiter)) {
    const { data, errors } = parse(piece, delimiter);
    const hasQuotes = piece.includes('"');
    const rows = data.map((raw, index) => {
      if (errors[0]?.row === index) {
        throw new TriplelabError("invalid-data", `Line ${line} has a quote that is not closed at the end of its cell.`);
      }
      const lines = hasQuotes ? raw.join("").split("\n").length : 1;
      const row = { line, cells: raw.map((cell) => cell.trim()), spansLines: lines > 1 };
      if (hasQuotes && delimiter === "\t") row.cells = row.cells.map(unquote);
      line += lines;
      return row;
    });
    line -= 1; // The piece's last line end made an empty row.
    yield rows;
  }
}
