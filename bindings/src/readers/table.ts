// Finds the facts in a table: under a header that names their columns, or else in its three columns.
import { invalidData } from "../errors.js";
import type { Part } from "../results.js";
import { BadRows, type Batch, Batches, type ReaderOptions } from "./batch.js";
import { delimiterOf, type Row, rowsOf } from "./delimited.js";
import { describeHeader, type Field, headerIn, isFactAfterAll, mayBeHeader, refusePartialHeader } from "./header.js";
import { PartColumns } from "./part-columns.js";
import { partNamed } from "./part-names.js";
import { Comments, headingIn, withoutBrackets } from "./typed-rows.js";

interface Shape {
  fields: readonly Field[];
  needs: string;
  names: string;
}

const factShape: Shape = {
  fields: ["head", "relation", "tail"],
  needs: "a fact needs a head, a relation and a tail",
  names: '"head", "relation" and "tail"',
};
const edgeShape: Shape = { fields: ["head", "tail"], needs: "an edge needs two nodes", names: '"source" and "target"' };

class Layout {
  readonly #columns: number[];
  readonly #header: Row | undefined;
  readonly partColumns: PartColumns | undefined;

  constructor(
    firstRows: Row[],
    private readonly shape: Shape,
    { note, earlier }: ReaderOptions,
  ) {
    const rows = firstRows.filter((row) => !headingIn(row));
    // Titles may stand above a header, but facts may not.
    const firstFull = rows.find((row) => row.cells.filter(Boolean).length >= shape.fields.length);
    const header = firstFull && headerIn(firstFull, shape.fields);
    if (header && !isFactAfterAll(header, rows)) {
      this.#header = header.row;
      this.#columns = header.columns;
      earlier.reordered ||= header.columns.some((column, i) => column < (header.columns[i - 1] ?? 0));
      this.partColumns = new PartColumns(header);
      note(
        describeHeader(header, this.partColumns.indexes) +
          (header.row === rows[0] ? "" : " The lines above it were skipped."),
      );
      return;
    }
    if (firstFull)
      refusePartialHeader(
        firstFull,
        shape.fields,
        rows.filter((row) => row !== firstFull),
      );
    if (earlier.reordered && firstFull) {
      invalidData(
        `Line ${firstFull.line} is no header, but an earlier file's header puts the columns in another order. Give each file the header.`,
      );
    }
    if (
      rows.length === 1 &&
      rows[0]?.cells.every((cell) => cell.split(/ +/).length === 3) &&
      shape.fields.length === 3
    ) {
      note(`Line ${rows[0].line} was read as one fact. If it holds three, put each on a line of its own.`);
    }
    const first = rows.reduce(
      (leftmost, row) => Math.min(leftmost, row.cells.findIndex(Boolean)),
      Number.POSITIVE_INFINITY,
    );
    this.#columns = shape.fields.map((_, i) => first + i);
    if (rows[0] && mayBeHeader(rows[0], rows.slice(1))) {
      note(`Line ${rows[0].line} was read as a fact. If it is a header, name its columns ${shape.names}.`);
    }
  }

  /** The row's labels; what is wrong with it; or nothing, if it is not meant as a fact. */
  read(row: Row): string[] | string | undefined {
    const { line, cells } = row;
    const header = this.#header;
    if (header && (line <= header.line || cells.every((cell, i) => cell === header.cells[i]))) return undefined;
    const { fields, needs, names } = this.shape;
    const labels = this.#columns.map((column) => cells[column] ?? "");
    const filled = cells.filter(Boolean).length;
    const fits = header ? cells.findLastIndex(Boolean) < header.cells.length : filled === fields.length;
    // Skipping such a row would lose every line that the quote has swallowed.
    if (row.spansLines && (!fits || labels.some((label) => label === "" || label.includes("\n")))) {
      invalidData(`Line ${line} has a label that runs into the next line. Is a quote left open?`);
    }
    if (fits && !labels.includes("")) return withoutBrackets(labels);

    const shown = JSON.stringify(cells.filter(Boolean).join(" | ").slice(0, 80));
    if (filled >= fields.length && fits) return `lacks its ${fields[labels.indexOf("")]}: ${shown}.`;
    if (filled < fields.length) {
      return `has ${filled} ${filled === 1 ? "field" : "fields"}, but ${needs}, separated by tabs, commas, semicolons or spaces: ${shown}.`;
    }
    const advice = `Put quotes around a label that holds the separator${header ? "" : `, or add a header that names the columns ${names}`}`;
    const hint =
      fields.length === 2 && filled === 3 ? " If these are facts, load them as a knowledge graph (--facts)." : "";
    return `has ${filled} fields, but ${needs}: ${shown}. ${advice}.${hint}`;
  }
}

/** `filePart` is the part that the file's name gives. */
export function* readTable(text: string, options: ReaderOptions, filePart?: Part): Generator<Batch> {
  const shape = options.plain ? edgeShape : factShape;
  const delimiter = delimiterOf(text, shape.fields.length);
  const [batches, badRows, comments] = [
    new Batches(),
    new BadRows(options),
    new Comments(delimiter, shape.fields.length),
  ];
  let layout: Layout | undefined;
  let part = filePart;
  for (const piece of rowsOf(text, delimiter)) {
    // A header may stand in a comment.
    const isHeader = (row: Row) =>
      !layout && row.cells[0]?.startsWith("#") && delimiter !== " " && headerIn(row, shape.fields);
    const rows = piece.map((row) => (isHeader(row) ? row : comments.strip(row))).filter((row) => row !== undefined);
    if (rows.length === 0) continue;
    layout ??= new Layout(rows, shape, options);
    for (const row of rows) {
      const heading = headingIn(row);
      if (heading) {
        part =
          partNamed(heading) ??
          invalidData(
            `Line ${row.line} has the heading [${heading}], but a part is train, valid, test, false or unknown.`,
          );
        continue;
      }
      const fact = layout.read(row);
      const line = () => row.line;
      if (typeof fact === "string") badRows.found(line, fact);
      else if (fact) batches.add(fact, layout.partColumns?.partOf(row.cells, part, line) ?? part);
    }
    yield* batches.take();
  }
  badRows.report();
  comments.notes.forEach(options.note);
}
