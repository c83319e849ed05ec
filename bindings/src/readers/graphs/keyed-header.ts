// Finds the header of a table of nodes or graphs, and the column that says which one a row is about.
import { invalidData } from "../../errors.js";
import type { Row } from "../delimited.js";
import { bestNamed, columnNames, isNamed } from "./column-roles.js";
import { isNumber } from "./numbers.js";
import { type DelimitedText, extentOf, type Table, usualOf } from "./table.js";

/** The labels that the edges use. */
type Known = { has(label: string): boolean };

/** `keyName` is what the key's column is usually called. Nothing if the table has no header. */
export function headerOfKeyed(text: DelimitedText, keyName: RegExp, known: Known): Row | undefined {
  const rows = text.firstRows;
  const firstKnown = rows.find(({ cells }) => known.has(cells[0] as string))?.line ?? Number.POSITIVE_INFINITY;
  const named = text.headerCandidates.find(
    ({ cells, line }) => line < firstKnown && cells.some((cell) => isNamed(cell, keyName)),
  );
  if (named) return named;
  const width = Math.max(usualOf(rows.map(extentOf)), rows.some((row) => extentOf(row) > 1) ? 2 : 1);
  const first = rows.find((row) => extentOf(row) >= width);
  if (!first || first.line >= firstKnown) return undefined;
  // The row may be about a node without edges. Names are rarely numbers, unless pandas counts them from 0.
  const numbers = first.cells.filter(isNumber);
  return isNumber(first.cells[0] as string) || numbers.some((cell, i) => cell !== String(i) && !/^\d{4}$/.test(cell))
    ? undefined
    : first;
}

export function keyedTableIn(text: DelimitedText, header: Row | undefined): Table {
  if (header) return text.under(header);
  if (text.firstRows.length === 0) invalidData("There are no rows to read.");
  text.origin.note(
    "There is no header, so the first column says what a row is about, and the others are called column2 and so on.",
  );
  return text.withoutHeader(0, 1);
}

/** One that is named like a key, if the edges use it. Otherwise the likely one that they use most. */
export function keyColumnOf({ names, sample }: Table, keyName: RegExp, known: Known, taken?: number): number {
  const uses = (column: number) =>
    new Set(sample.map(({ cells }) => cells[column] as string).filter((cell) => known.has(cell))).size;
  const mostUsed = (columns: number[]) =>
    columns.reduce((best, next) => (uses(next) > uses(best) ? next : best), columns[0] ?? 0);
  const named = bestNamed(names, [keyName]).filter((column) => column !== taken);
  if (named.some(uses)) return mostUsed(named);
  const first = names.findIndex((name, column) => column !== taken && !isNamed(name, columnNames.index));
  const others = [first, ...bestNamed(names, [/^name$|[ a-z]id$/]), ...bestNamed(names, [columnNames.index])];
  return mostUsed([...named, ...others].filter((column) => column >= 0 && column !== taken));
}
