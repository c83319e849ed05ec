// Cuts delimited text into rows of trimmed cells.
import Papa from "papaparse";
import { TriplelabError } from "../errors.js";

export interface Row {
  line: number;
  cells: string[];
  /** Whether a quoted cell holds a line end. */
  spansLines: boolean;
  startsWithQuote?: boolean;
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
  if (delimiter !== " ") return Papa.parse<string[]>(text, { delimiter, newline: "\n", fastMode: plain });
  // Any run of blanks separates words, and a line may end in a full stop of its own, as in N-Triples.
  const words = text.replace(/("(?:[^"]|"")*")|[^\S\n]+(?:\.[^\S\n]*$)?/gm, (_, quoted) => quoted ?? " ");
  return Papa.parse<string[]>(words.replace(/^ | $/gm, ""), { delimiter, newline: "\n", fastMode: plain });
}

function withUnixLineEnds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/**
 * The separator that gives the most of the first lines this many cells or more, or failing that, two. Labels often hold
 * spaces, so those separate only where more lines have enough words than have any other separator.
 */
export function delimiterOf(text: string, columns: number): string {
  const sample = withUnixLineEnds(text.slice(0, 1 << 16))
    .split("\n", 50)
    .filter((line) => !line.startsWith("# "))
    .join("\n");
  const widths = (delimiter: string) => parse(sample, delimiter).data.map((cells) => cells.length);
  const worth = (width: number) => (width === columns ? 101 : width > columns ? 100 : Math.min(width - 1, 1));
  const merit = (delimiter: string) => widths(delimiter).reduce((sum, width) => sum + worth(width), 0);
  const best = ["\t", ";", ","].reduce((best, next) => (merit(next) > merit(best) ? next : best));
  const [byBest, bySpace] = [widths(best), widths(" ")];
  const divided = byBest.filter((width) => width > 1).length;
  const spaced = bySpace.filter((width, line) => width >= columns && byBest[line] === 1);
  return spaced.length > divided || (spaced.length === divided && spaced.includes(columns)) ? " " : best;
}

/**
 * For a table of unknown width: the separator that gives the most of the first lines the same number of cells.
 * A tie goes to the one that is rarer inside a cell, so decimal commas do not outvote semicolons.
 */
export function steadiestDelimiterOf(text: string): string {
  const sample = withUnixLineEnds(text.slice(0, 1 << 18))
    .split("\n", 200)
    .filter((line) => !/^([#%]|\/\/)(\s|$)/.test(line))
    .slice(0, 50)
    .join("\n");
  const merit = (delimiter: string) => {
    const lines = new Map<number, number>();
    for (const { length } of parse(sample, delimiter).data)
      if (length > 1) lines.set(length, (lines.get(length) ?? 0) + 1);
    // Labels often hold spaces, so a few ragged rows must not hand those the win.
    return Math.max(0, ...lines.values()) / (delimiter === " " ? 2 : 1);
  };
  return ["\t", ";", ",", " "].reduce((best, next) => (merit(next) > merit(best) ? next : best));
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
    const [firstLine, texts] = [line, hasQuotes ? piece.split("\n") : []];
    const rows = data.map((raw, index) => {
      if (errors[0]?.row === index) {
        throw new TriplelabError("invalid-data", `Line ${line} has a quote that is not closed at the end of its cell.`);
      }
      const lines = hasQuotes ? raw.join("").split("\n").length : 1;
      const startsWithQuote = texts[line - firstLine]?.trimStart().startsWith('"');
      const row = { line, cells: raw.map((cell) => cell.trim()), spansLines: lines > 1, startsWithQuote };
      if (hasQuotes && delimiter === "\t") row.cells = row.cells.map(unquote);
      line += lines;
      return row;
    });
    line -= 1; // The piece's last line end made an empty row.
    yield rows;
  }
}
