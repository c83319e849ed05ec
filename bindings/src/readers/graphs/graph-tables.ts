// Reads a table of edges, and those of nodes and graphs that go with it.
import type { Column } from "../../graph-data.js";
import type { Row } from "../delimited.js";
import { Attributes } from "./attributes.js";
import { bestNamed, columnNames } from "./column-roles.js";
import type { Ends } from "./edge-header.js";
import type { Vocabulary } from "./labels.js";
import { requireAtMost } from "./limits.js";
import { type Origin, quoted } from "./reading.js";
import type { Table } from "./table.js";

interface Rows {
  origin: Origin;
  positions: number[];
  columns: Column[];
  /** Each row's graph, if the table has such a column. */
  graphs?: number[];
}

export interface EdgeRows extends Rows {
  sources: number[];
  targets: number[];
  directed?: boolean;
}

export interface KeyedRows extends Rows {
  keys: number[];
  names?: string[];
  /** By `pairKey`. */
  rowOf: Map<number, number>;
}

/** One number for a node's id within a graph. There are fewer than 2^20 ids. */
export const pairKey = (graph: number, id: number) => graph * 2 ** 20 + id;

export const graphColumnOf = ({ names }: Table): number | undefined => bestNamed(names, [columnNames.graphId])[0];

function hasKeys({ origin, names }: Table, row: Row, keys: (number | undefined)[]): boolean {
  for (const key of keys) {
    if (key === undefined) continue;
    if (row.spansLines && row.cells[key]?.includes("\n"))
      origin.fail(row.line, "has a label that runs into the next line. Is a quote left open?");
    if (row.cells[key]) continue;
    origin.badRow(
      row.line,
      `has no label under ${quoted(names[key] || `column ${key + 1}`)}: ${quoted(row.cells.join(" | "))}.`,
    );
    return false;
  }
  return true;
}

/** Gephi's "Type" says whether an edge is directed. */
function directionIn(columns: Column[], origin: Origin): Pick<EdgeRows, "columns" | "directed"> {
  const kinds = columns.find(
    ({ role, categories }) => role === "type" && categories?.every((kind) => /^(un)?directed$/i.test(kind)),
  );
  if (!kinds?.categories) return { columns };
  const [some, all] = [
    kinds.categories.some((kind) => /^d/i.test(kind)),
    kinds.categories.every((kind) => /^d/i.test(kind)),
  ];
  if (some && !all)
    origin.note("Some edges are directed and some are not. All were read as directed, from source to target.");
  return { columns: columns.filter((column) => column !== kinds), directed: some };
}

export async function readEdges(table: Table, [source, target]: Ends, { ids, graphs }: Vocabulary): Promise<EdgeRows> {
  const { origin } = table;
  const graph = graphColumnOf(table);
  const keys = [source, target, graph];
  const attributes = new Attributes(table, "edge", keys);
  const edges = {
    sources: [] as number[],
    targets: [] as number[],
    graphs: graph === undefined ? undefined : ([] as number[]),
  };
  await table.forEachRow((row) => {
    if (!hasKeys(table, row, keys)) return;
    requireAtMost(edges.sources.push(ids.numberOf(row.cells[source] as string)), "rows of edges");
    edges.targets.push(ids.numberOf(row.cells[target] as string));
    edges.graphs?.push(graphs.numberOf(row.cells[graph as number] as string));
    attributes.add(row);
  });
  origin.reading.report.rowsRead += edges.sources.length;
  return {
    origin,
    positions: attributes.positions,
    ...edges,
    ...directionIn((await attributes.finish()).columns, origin),
  };
}

/** A table with a row for each node, or for each graph. A row may come again, but must then say the same. */
export async function readKeyed(
  table: Table,
  level: "node" | "graph",
  key: number,
  vocabulary: Vocabulary,
  labelOf = (cell: string, _line: number) => cell,
): Promise<KeyedRows> {
  const { origin } = table;
  const { report } = origin.reading;
  const labels = level === "node" ? vocabulary.ids : vocabulary.graphs;
  const graph = level === "node" ? graphColumnOf(table) : undefined;
  const attributes = new Attributes(table, level, [key, graph]);
  const rows = {
    keys: [] as number[],
    graphs: graph === undefined ? undefined : ([] as number[]),
    rowOf: new Map<number, number>(),
  };
  await table.forEachRow((row) => {
    if (!hasKeys(table, row, [key, graph])) return;
    const label = labelOf(row.cells[key] as string, row.line);
    const [id, owner] = [
      labels.numberOf(label),
      graph === undefined ? 0 : vocabulary.graphs.numberOf(row.cells[graph] as string),
    ];
    const earlier = rows.rowOf.get(pairKey(owner, id));
    if (earlier === undefined) {
      rows.rowOf.set(pairKey(owner, id), rows.keys.length);
      requireAtMost(rows.keys.push(id), `${level}s`);
      rows.graphs?.push(owner);
      attributes.add(row);
    } else {
      const difference = attributes.differenceFrom(earlier, row);
      if (difference !== undefined)
        return origin.badRow(
          row.line,
          `has the ${level} ${quoted(label)} again, with another value under ${quoted(difference)}.`,
        );
      report.rowsRepeated++;
    }
    report.rowsRead++;
  });
  return { origin, positions: attributes.positions, ...rows, ...(await attributes.finish()) };
}
