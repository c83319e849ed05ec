// Finds the facts in a table: under a header that names their columns, or else in its three columns.
import { invalidData } from "../errors.js";
import type { Part } from "../results.js";
import { BadRows, type Batch, Batches, type ReaderOptions } from "./batch.js";
import { delimiterOf, type Row, rowsOf } from "./delimited.js";
import { describeHeader, type Field, headerIn, isFactAfterAll, mayBeHeader } from "./header.js";
import { PartColumns } from "./part-columns.js";
import { partNamed } from "./part-names.js";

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

/** Such as [test], on a line of its own. */
function headingIn({ cells }: Row): string | undefined {
  if (!cells[0]?.startsWith("[")) return undefined;
  return cells.join(" ").match(/^\[ *(\w+) *\] *(#.*)?$/)?.[1];
}

function isBlankOrComment({ cells }: Row): boolean {
  const first = cells.find(Boolean);
  if (first === undefined || first === "#" || first === "%" || first === "//")
    return first === undefined || cells[0] === first;
  return /^(#|%|\/\/)/.test(first) && cells.filter(Boolean).length < 3 && cells.length !== 3;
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
  readonly partColumns: PartColumns | undefined;

  constructor(
    firstRows: Row[],
    private readonly shape: Shape,
    note: ReaderOptions["note"],
  ) {
    const rows = firstRows.filter((row) => !isBlankOrComment(row) && !headingIn(row));
    // Titles may stand above a header, but facts may not.
    const firstFull = rows.find((row) => row.cells.filter(Boolean).length >= shape.fields.length);
    const header = firstFull && headerIn(firstFull, shape.fields);
    if (header && !isFactAfterAll(header, rows)) {
      this.#header = header.row;
      this.#columns = header.columns;
      this.partColumns = new PartColumns(header);
      note(
        describeHeader(header, this.partColumns.indexes) +
          (header.row === rows[0] ? "" : " The lines above it were skipped."),
      );
      return;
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
    if (fits && !labels.includes("")) {
      const runsOn = row.spansLines && labels.some((label) => label.includes("\n"));
      return runsOn ? "has a label that runs into the next line. Is a quote left open?" : withoutBrackets(labels);
    }
    if (isBlankOrComment(row)) return undefined;

    const shown = JSON.stringify(cells.filter(Boolean).join(" | ").slice(0, 80));
    if (filled >= fields.length && fits) return `lacks its ${fields[labels.indexOf("")]}: ${shown}.`;
    if (filled < fields.length) {
      return `has ${filled} ${filled === 1 ? "field" : "fields"}, but ${needs}, separated by tabs, commas, semicolons or spaces: ${shown}.`;
    }
    const advice = `Put quotes around a label that holds the separator${header ? "" : `, or add a header that names the columns ${names}`}`;
    return `has ${filled} fields, but ${needs}: ${shown}. ${advice}.`;
  }
}

/** `filePart` is the part that the file's name gives. */
export function* readTable(text: string, options: ReaderOptions, filePart?: Part): Generator<Batch> {
  const shape = options.plain ? edgeShape : factShape;
  const delimiter = delimiterOf(text, shape.fields.length);
  const [batches, badRows] = [new Batches(), new BadRows(options)];
  let layout: Layout | undefined;
  let part = filePart;
  for (const rows of rowsOf(text, delimiter)) {
    if (!layout && rows.every(isBlankOrComment)) continue;
    layout ??= new Layout(rows, shape, options.note);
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
      // Words fit any comment of the right length, so there the mark decides.
      const fact = delimiter === " " && isBlankOrComment(row) ? undefined : layout.read(row);
      if (typeof fact === "string") badRows.found(() => row.line, fact);
      else if (fact) batches.add(fact, layout.partColumns ? layout.partColumns.partOf(row.cells, part) : part);
      if (layout.partColumns?.problem) invalidData(`Line ${row.line} ${layout.partColumns.problem}`);
    }
    yield* batches.take();
  }
  badRows.report();
}
