// Finds the two columns of an edge list that hold the ends, and refuses tables that only look like one.
import { invalidData } from "../../errors.js";
import type { Row } from "../delimited.js";
import { headerIn, mayBeHeader } from "../header.js";
import { columnNames, isNamed, labelNames, simplified } from "./column-roles.js";
import { countKinds, type Kinds } from "./end-kinds.js";
import { isMissingNumber, isNumber } from "./numbers.js";
import { quoted } from "./reading.js";
import { type DelimitedText, extentOf, type Table } from "./table.js";

export type Ends = [source: number, target: number];

export interface EdgeTable {
  table: Table;
  ends: Ends;
  /** What the header calls the ends, if it has names of its own for them. */
  ownNames?: Kinds;
}

const advice = 'Name the columns of the two ends "source" and "target".';

// Pairs come first, so that the "target" of "src, dst, target" is left for a label.
const endNames = [
  "source target",
  "src dst",
  "from to",
  "head tail",
  "source destination",
  "origin dest(ination)?",
  "start end",
  "sender rec(eiver|ipient)",
  "citing cited",
]
  .flatMap((pair) =>
    ["", " ?(node|vertex)? ?(id)?"].map((ending) => pair.split(" ").map((name) => new RegExp(`^${name}${ending}$`))),
  )
  .concat([[/^u$/, /^v$/]]);
const edgeAttribute = /^(weight|value|time(stamp)?|date|amount|count|score|distance|cost|length)$/;

/** The columns whose names say that they are the ends. */
export function endsNamed(row: Row): Ends | undefined {
  const pairs = endNames.map((pair) => pair.map((name) => row.cells.findIndex((cell) => isNamed(cell, name))));
  return (pairs.find((ends) => !ends.includes(-1)) ?? headerIn(row, ["head", "tail"])?.columns) as Ends | undefined;
}

/** Such as user1 and user2, or protein_a and protein_b. */
function numberedEnds({ cells }: Row): Ends | undefined {
  const names = cells.map(simplified);
  const partnerOf = (name: string) =>
    /\p{L} ?1$| a$/u.test(name) ? names.indexOf(name.slice(0, -1) + (name.endsWith("1") ? "2" : "b")) : -1;
  const first = names.findIndex((name) => name.length > 2 && partnerOf(name) >= 0);
  return first === 0 || (first === 1 && isNamed(cells[0] as string, columnNames.index))
    ? [first, partnerOf(names[first] as string)]
    : undefined;
}

/** Nodes may well be called s and t, or node1 and node2. Then such names come again. */
function isEdgeAfterAll(row: Row, ends: Ends, rows: Row[]): boolean {
  const stem = (cell = "") => cell.replace(/(\d+|[ _][a-z])$/i, "#");
  const names = ends.map((end) => stem(row.cells[end]));
  if (names.every((name) => name.length > 2 && !name.endsWith("#"))) return false;
  const others = rows.filter(({ cells }) => String(cells) !== String(row.cells));
  const isBelowEdges = others.some((other) => other.line < row.line && extentOf(other) >= extentOf(row));
  return (
    isBelowEdges ||
    row.cells.some(isNumber) ||
    others.some(({ cells }) => ends.some((end) => names.includes(stem(cells[end]))))
  );
}

export function namedHeaderIn(text: DelimitedText): { header: Row; ends: Ends } | undefined {
  for (const header of text.headerCandidates) {
    if (header.cells.filter(isNumber).length > header.cells.length - 2) continue;
    const ends = endsNamed(header) ?? numberedEnds(header);
    if (ends && !isEdgeAfterAll(header, ends, text.firstRows)) return { header, ends };
  }
  return undefined;
}

const describesEdge = (name: string) =>
  [edgeAttribute, columnNames.type, columnNames.split, ...labelNames([], false)].some((pattern) =>
    isNamed(name, pattern),
  );

/** A header with names of its own has words where the rows have numbers, or names a column such as "weight". */
function isOwnHeader({ cells }: Row, others: Row[]): boolean {
  const filled = cells.filter(Boolean);
  if (cells[0] === "" && filled.length > 1 && filled.every((cell, i) => cell === String(i)) && others[0]?.cells[0])
    return true;
  if (filled.some(isNumber)) return false;
  const [source = "", target = ""] = cells;
  const comesAgain = others.some((row) => row.cells.includes(source) || row.cells.includes(target));
  if (!comesAgain && ["two", "known"].includes(countKinds(source, target))) return true;
  return cells.some((name, i) => {
    const below = others.map((row) => row.cells[i] ?? "").filter((cell) => !isMissingNumber(cell));
    if (isMissingNumber(name) || below.length === 0 || below.includes(name)) return false;
    return (
      below.filter(isNumber).length > below.length * 0.9 ||
      (name.length > 1 && (describesEdge(name) || isNamed(name, columnNames.nodeId)))
    );
  });
}

function shareValues(rows: Row[], one: number, other: number): boolean {
  const values = new Set(rows.map(({ cells }) => cells[one]));
  return rows.some(({ cells }) => values.has(cells[other]));
}

function refuseMatrix(rows: Row[]): void {
  const [first, ...others] = rows;
  if (!first || first.cells.length < 3) return;
  const labels = first.cells.slice(-others.length);
  const isLabelled =
    others.length > 2 &&
    first.cells.length <= rows.length &&
    others.every(({ cells }, i) => cells[0] === labels[i]) &&
    new Set(labels).size === others.length &&
    (first.cells.length > 4 || !first.cells.every(isNumber));
  const isSquare = rows.length === first.cells.length && rows.every(({ cells }) => cells.every(isNumber));
  const isBinary = () => rows.every(({ cells }) => cells.every((cell) => Number(cell) === 0 || Number(cell) === 1));
  const isBare = isSquare && (isBinary() || rows.every(({ cells }, i) => Number(cells[i]) === 0));
  if (isLabelled || isBare) invalidData(`This looks like an adjacency matrix. Give a row for each edge. ${advice}`);
}

/** The first two columns, if they could be the ends. */
function leadingEnds({ names, sample }: Table): Ends | undefined {
  const first = names.findIndex((name) => !isNamed(name, columnNames.index));
  const [source = "", target, ...rest] = names.slice(first);
  if (target === undefined || isNamed(source, /^(id|graph ?(id)?)$/) || [source, target].some(describesEdge))
    return undefined;
  const isPlausible =
    shareValues(sample, first, first + 1) || (rest.every(describesEdge) && !isNamed(source, columnNames.nodeId));
  return isPlausible ? [first, first + 1] : undefined;
}

/** The only pair such as a user and an item, wherever it stands. Beside an id, it may describe a node. */
function knownEnds({ names }: Table): Ends | undefined {
  if (names.length > 50 || names.some((name) => isNamed(name, columnNames.nodeId))) return undefined;
  const pairs = names.flatMap((one, i) =>
    names.flatMap((other, j): Ends[] => (i < j && countKinds(one, other) === "known" ? [[i, j]] : [])),
  );
  return pairs.length === 1 ? pairs[0] : undefined;
}

function underOwnHeader(text: DelimitedText, header: Row): EdgeTable {
  const table = text.under(header);
  const ends =
    leadingEnds(table) ??
    knownEnds(table) ??
    text.origin.fail(
      header.line,
      `is a header, but names neither the ends of an edge nor a "smiles" column. ${advice} A node table needs an edge list beside it.`,
    );
  const [source = "", target = ""] = ends.map((end) => table.names[end]);
  text.origin.note(
    `Line ${header.line} is a header. Edges were read as going from ${quoted(source)} to ${quoted(target)}.`,
  );
  return { table, ends, ownNames: [source, target] };
}

function withoutHeader(text: DelimitedText, afterLine: number): EdgeTable {
  const table = text.withoutHeader(afterLine);
  const [row, ...others] = table.sample;
  // A sheet may start with empty columns.
  const first = Math.min(...table.sample.map(({ cells }) => cells.findIndex(Boolean)), table.names.length - 2);
  const extra = table.names.slice(first + 2);
  if (
    row &&
    extra.length === 1 &&
    !row.cells.some(isNumber) &&
    shareValues(table.sample, first, first + 2) &&
    !shareValues(table.sample, first, first + 1)
  ) {
    text.origin.fail(
      row.line,
      `looks like a fact, with its relation in the middle. Add a header such as "source, relation, target".`,
    );
  }
  if (row && !row.cells.slice(first, first + 2).every(isNumber) && mayBeHeader(row, others))
    text.origin.note(`Line ${row.line} was read as an edge. If it is a header: ${advice}`);
  if (extra.length === 0) return { table, ends: [first, first + 1] };
  text.origin.note(
    `There is no header, so the first two columns are an edge's ends, and the others are called ${extra.slice(0, 5).join(", ")}${extra.length > 5 ? ", …" : ""}. The label is ${extra[0]}.`,
  );
  return { table: { ...table, labelName: new RegExp(`^${extra[0]}$`) }, ends: [first, first + 1] };
}

/** A Matrix Market file states its size in its first row. */
export function edgeTableIn(text: DelimitedText, isMatrixMarket: boolean): EdgeTable {
  if (isMatrixMarket) return withoutHeader(text, text.firstRows[0]?.line ?? 0);
  const named = namedHeaderIn(text);
  if (named) return { table: text.under(named.header), ends: named.ends };
  const rows = text.firstRows;
  refuseMatrix(rows);
  const start = rows.findIndex(({ cells }) => cells.filter(Boolean).length > 1);
  const first = rows[start];
  if (rows[0] && !first) {
    text.origin.fail(
      rows[0].line,
      'has 1 field, but an edge needs two nodes, separated by a tab, comma, semicolon or space. Molecules need a header that says "smiles".',
    );
  }
  return first && isOwnHeader(first, rows.slice(start + 1)) ? underOwnHeader(text, first) : withoutHeader(text, 0);
}
