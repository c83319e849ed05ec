// Recognises a table's header, and refuses one that leaves the facts in doubt.
import { TriplelabError } from "../errors.js";
import type { Row } from "./delimited.js";

export interface Header {
  row: Row;
  /** Of head, relation and tail. */
  columns: number[];
}

const named = (names: string) => new RegExp(`^#?\\s*(${names})([ _-]?(entity|node|id|label|name))?$`, "i");

// For each role, the sure names and then those that count only when no sure one is there.
const roles = {
  head: [named("head|subj(ect)?|sub|source|src|from|h|s|(entity|node|e)[ _]?1")],
  relation: [
    named("(relation(ship)?|rel|edge)([ _-]?type)?|pred(icate)?|property|verb|r|p"),
    named("type|label|link|interaction"),
  ],
  tail: [named("tail|obj(ect)?|target|dst|dest(ination)?|to|t|o|(entity|node|e)[ _]?2")],
};

// Ignoring such a column would train on test facts, or take false facts for true.
const decisiveColumns = [
  { name: /^(split|part|set)$/i, value: /^(val(id(ation)?)?|dev|test)$/i },
  { name: /^(label|truth|(is[ _]?)?true|y)$/i, value: /^(0|-1|false|no)$/i },
];

function columnsNamed(cells: string[], names: RegExp[]): number[] {
  const matches = names.map((name) => [...cells.keys()].filter((column) => name.test(cells[column] ?? "")));
  return matches.find((columns) => columns.length > 0) ?? [];
}

export function headerIn(row: Row): Header | undefined {
  const found = Object.entries(roles).map(([role, names]) => ({ role, columns: columnsNamed(row.cells, names) }));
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

export function describeHeader({ row, columns }: Header): string {
  const used = columns.map((column) => row.cells[column]).join(", ");
  const ignored = row.cells.filter((cell, column) => cell && !columns.includes(column));
  return `Line ${row.line} is a header, so facts were read from the columns ${used}${ignored.length > 0 ? `, and not from ${ignored.join(", ")}` : ""}.`;
}

/** A check that fails on a row whose other columns say that it is no training fact. */
export function checkOfOtherColumns({ row: { cells: names }, columns }: Header): (row: Row) => void {
  const watched = decisiveColumns.flatMap(({ name, value }) =>
    columnsNamed(names, [name]).flatMap((column) => (columns.includes(column) ? [] : [{ column, value }])),
  );
  return ({ line, cells }) => {
    const column = watched.find((one) => one.value.test(cells[one.column] ?? ""))?.column;
    if (column !== undefined) {
      throw new TriplelabError(
        "invalid-data",
        `Line ${line} has "${cells[column]}" under "${names[column]}", which is not read. Put such facts in files named train, valid, test or false, or remove the column.`,
      );
    }
  };
}

/** A header with other names looks like a fact whose labels never come again. */
export function mayBeHeader(first: Row, others: Row[]): boolean {
  const labels = new Set(first.cells.filter(Boolean));
  return others.length >= 3 && !others.some(({ cells }) => cells.some((cell) => labels.has(cell)));
}
