// Recognises a table's header, and refuses one that leaves the facts in doubt.
import { TriplelabError } from "../errors.js";
import type { Row } from "./delimited.js";

export interface Header {
  row: Row;
  /** Of the fields, in their order. */
  columns: number[];
}

const named = (names: string) => new RegExp(`^#?\\s*(${names})([ _-]?(entity|node|id|label|name))?$`, "i");

// For each role, its names from the surest down. A name counts only when no surer one is there.
const roles = {
  head: [/^head$/i, named("head|subj(ect)?|sub|source|src|from|h|s|u|(entity|node|e|id)[ _]?1")],
  relation: [
    /^relation$/i,
    named("(relation(ship)?|rel|edge)([ _-]?type)?|pred(icate)?|property|verb|r|p"),
    named("type|label|link|interaction"),
  ],
  tail: [/^tail$/i, named("tail|obj(ect)?|target|dst|dest(ination)?|to|t|o|v|(entity|node|e|id)[ _]?2")],
};

export type Field = keyof typeof roles;

function columnsNamed(cells: string[], names: RegExp[]): number[] {
  const matches = names.map((name) => [...cells.keys()].filter((column) => name.test(cells[column] ?? "")));
  return matches.find((columns) => columns.length > 0) ?? [];
}

/** `fields` are those that a row needs. */
export function headerIn(row: Row, fields: readonly Field[]): Header | undefined {
  const found = fields.map((role) => ({ role, columns: columnsNamed(row.cells, roles[role]) }));
  if (found.some(({ columns }) => columns.length === 0)) return undefined;
  const doubtful = found.find(({ columns }) => columns.length > 1);
  if (doubtful) {
    const { role, columns } = doubtful;
    const names = columns.map((column) => `"${row.cells[column]}"`).join(" or ");
    throw new TriplelabError(
      "invalid-data",
      `Line ${row.line} is a header, but the ${role} could be ${names}. Leave one such column, or name one "${role}".`,
    );
  }
  return { row, columns: found.flatMap(({ columns }) => columns) };
}

/** A toy graph may well start with the fact "e1 r e2". Its labels then come again. */
export function isFactAfterAll({ row }: Header, rows: Row[]): boolean {
  const names = row.cells.filter(Boolean);
  const usesOne = ({ cells }: Row) => String(cells) !== String(row.cells) && cells.some((cell) => names.includes(cell));
  return names.every((name) => name.length <= 2) && rows.some(usesOne);
}

/** Fails on a row such as "source, target, weight", which would otherwise pass for a fact. */
export function refusePartialHeader(row: Row, fields: readonly Field[], others: Row[]): void {
  const sure = row.cells.map((cell) =>
    cell.length > 2 && !others.some(({ cells }) => cells.includes(cell)) ? cell : "",
  );
  const [missing, ...more] = fields.filter((field) => columnsNamed(sure, roles[field]).length === 0);
  const namesRelation = others.length > 0 && sure.some((cell) => /^(relation|predicate)$/i.test(cell));
  if (!missing || fields.length < 3 || (more.length > 0 && !namesRelation)) return;
  const advice = missing === "relation" ? ", or read the file as an edge list" : "";
  throw new TriplelabError(
    "invalid-data",
    `Line ${row.line} looks like a header, but no column is the ${missing}. Name one "${missing}"${advice}.`,
  );
}

export function describeHeader({ row, columns }: Header, alsoRead: number[]): string {
  const read = [...columns, ...alsoRead];
  const used = read.map((column) => row.cells[column]).join(", ");
  const ignored = row.cells.filter((cell, column) => cell && !read.includes(column));
  return `Line ${row.line} is a header, so facts were read from the columns ${used}${ignored.length > 0 ? `, and not from ${ignored.join(", ")}` : ""}.`;
}

/** A header with other names looks like a fact whose labels never come again. */
export function mayBeHeader(first: Row, others: Row[]): boolean {
  const labels = new Set(first.cells.filter(Boolean));
  return others.length >= 2 && !others.some(({ cells }) => cells.some((cell) => labels.has(cell)));
}
