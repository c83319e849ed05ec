// Joins the rows of edges, nodes and graphs into one graph or a set of them.
import { invalidData } from "../../errors.js";
import type { Column, GraphData } from "../../graph-data.js";
import { noteLookAlikes } from "../look-alikes.js";
import { madeDistinct } from "./categories.js";
import { type EdgeRows, type KeyedRows, pairKey } from "./graph-tables.js";
import type { Vocabulary } from "./labels.js";
import { requireAtMost } from "./limits.js";
import { quoted, someOf } from "./reading.js";

interface Node {
  graph: number;
  id: number;
  /** In the node table. */
  row: number | undefined;
  hasEdge: boolean;
  position: number;
}

function columnsAt(columns: Column[], rows: (number | undefined)[]): Column[] {
  requireAtMost(columns.length * rows.length, "attribute values");
  return columns.map((column) => {
    const values = new Float32Array(rows.length);
    for (let i = 0; i < rows.length; i++)
      values[i] = rows[i] === undefined ? Number.NaN : (column.values[rows[i] as number] as number);
    return { ...column, values };
  });
}

/** For edges without a graph column: the graph that the node table puts both ends in. */
function graphsOfEdges(edges: EdgeRows, { keys, graphs = [] }: KeyedRows, { ids }: Vocabulary): number[] {
  const graphOf = new Map<number, number>();
  for (const [row, id] of keys.entries()) {
    if (graphOf.has(id))
      invalidData(
        `The node ${quoted(ids.all[id] as string)} is in several graphs, so the edges need a "graph" column too.`,
      );
    graphOf.set(id, graphs[row] as number);
  }
  return edges.sources.map((source, edge) => {
    const ends = [source, edges.targets[edge] as number];
    const [one, other] = ends.map((id) => graphOf.get(id));
    if (one !== undefined && one === other) return one;
    const labels = ends.map((id) => quoted(ids.all[id] as string)).join(" and ");
    return edges.origin.fail(
      edges.positions[edge] as number,
      `joins ${labels}, which the node table does not put in one graph.`,
    );
  });
}

function checkNodeTable(table: KeyedRows, nodes: Node[], { ids }: Vocabulary): void {
  const labelsOf = (wanted: (node: Node) => boolean) => nodes.filter(wanted).map(({ id }) => ids.all[id] as string);
  const [missing, lonely] = [labelsOf(({ row }) => row === undefined), labelsOf(({ hasEdge }) => !hasEdge)];
  if (missing.length > 0 && lonely.length > 0 && missing.length + lonely.length === nodes.length) {
    invalidData(
      `The edges and the node table have no node in common. The edges have ${someOf(missing)}; the table has ${someOf(lonely)}.`,
    );
  }
  if (missing.length > 0)
    table.origin.note(`These nodes have edges but no row, so their values are missing: ${someOf(missing)}.`);
  if (lonely.length > 0) table.origin.note(`These nodes have no edges, and were kept: ${someOf(lonely)}.`);
}

function graphsOf(nodes: Node[], table: KeyedRows | undefined, { graphs }: Vocabulary) {
  const sizes = new Int32Array(graphs.all.length);
  for (const { graph } of nodes) sizes[graph] = (sizes[graph] as number) + 1;
  const rows = graphs.all.map((_, graph) => table?.rowOf.get(graph));
  const missing = graphs.all.filter((_, graph) => rows[graph] === undefined);
  const empty = graphs.all.filter((_, graph) => sizes[graph] === 0);
  if (table && missing.length > 0 && missing.length + empty.length === sizes.length) {
    invalidData(`The graph table has none of the graphs that the other tables name: ${someOf(missing)}.`);
  }
  if (missing.length > 0)
    table?.origin.note(`These graphs have no row, so their values are missing: ${someOf(missing)}.`);
  if (empty.length > 0) table?.origin.note(`These graphs have no nodes, and were kept: ${someOf(empty)}.`);
  const labels = madeDistinct(graphs.all.map((label, graph) => table?.names?.[rows[graph] ?? -1] || label));
  return { labels, sizes, columns: columnsAt(table?.columns ?? [], rows) };
}

/** pandas writes the ids of a column with a gap as 1.0, 2.0 and so on. */
function noteFractionalIds({ ids }: Vocabulary): string[] {
  const twin = ids.all.find((id) => /^\d+[.,]0$/.test(id) && ids.has(id.slice(0, -2)));
  return twin ? [`Labels are text, so ${quoted(twin)} and ${quoted(twin.slice(0, -2))} are two nodes.`] : [];
}

/** A word among numbered nodes is often a missing value, or the remains of a header. */
function noteStrayIds({ ids }: Vocabulary): string[] {
  const words = ids.all.filter((id) => !/^[-\d]/.test(id));
  const areStrays = words.length > 0 && words.length <= 2 && ids.all.length > 3 * words.length;
  return areStrays ? [`The nodes are numbered, apart from ${someOf(words)}.`] : [];
}

/** Nodes come in the order of their table, and then of the edges. `nodeRows` gives each one's row in that table. */
export async function join(vocabulary: Vocabulary, edges: EdgeRows, table?: KeyedRows, graphTable?: KeyedRows) {
  const { pause, report } = edges.origin.reading;
  const { ids } = vocabulary;
  const edgeGraphs = edges.graphs ?? (table?.graphs && graphsOfEdges(edges, table, vocabulary));
  if (graphTable && !edgeGraphs)
    invalidData('There is a table of graphs, but neither the edges nor the nodes have a "graph" column.');

  const nodes: Node[] = [];
  const [inFirstGraph, inOthers] = [new Array<Node | undefined>(ids.all.length), new Map<number, Node>()];
  const nodeAt = (graph: number, id: number) => {
    let node = graph === 0 ? inFirstGraph[id] : inOthers.get(pairKey(graph, id));
    if (node) return node;
    node = { graph, id, row: table?.rowOf.get(pairKey(table.graphs ? graph : 0, id)), hasEdge: false, position: 0 };
    requireAtMost(nodes.push(node), "nodes");
    if (graph === 0) inFirstGraph[id] = node;
    else inOthers.set(pairKey(graph, id), node);
    return node;
  };
  if (table && (table.graphs || !edgeGraphs))
    for (const [row, id] of table.keys.entries()) nodeAt(table.graphs?.[row] ?? 0, id);
  for (let edge = 0; edge < edges.sources.length; edge++) {
    nodeAt(edgeGraphs?.[edge] ?? 0, edges.sources[edge] as number).hasEdge = true;
    nodeAt(edgeGraphs?.[edge] ?? 0, edges.targets[edge] as number).hasEdge = true;
    if (edge % 500_000 === 0) await pause();
  }
  if (nodes.length === 0) invalidData("There are no edges to read.");
  const placed = new Set(edgeGraphs && nodes.map(({ id }) => id));
  const homeless = edgeGraphs ? ids.all.filter((_, id) => !placed.has(id)) : [];
  if (homeless.length > 0)
    invalidData(
      `These nodes have no edges, so the node table needs a "graph" column to place them: ${someOf(homeless)}.`,
    );
  if (table) checkNodeTable(table, nodes, vocabulary);

  if (edgeGraphs) nodes.sort((a, b) => a.graph - b.graph);
  for (const [position, node] of nodes.entries()) node.position = position;
  const positionById = new Int32Array(edgeGraphs ? 0 : nodes.length);
  if (!edgeGraphs) for (const { id, position } of nodes) positionById[id] = position;
  const positionsOf = (ends: number[]) =>
    new Int32Array(ends).map((id, edge) => positionById[id] ?? nodeAt(edgeGraphs?.[edge] ?? 0, id).position);
  const set = edgeGraphs && graphsOf(nodes, graphTable, vocabulary);
  const ownLabels = nodes.map(({ id }) => ids.all[id] as string);
  const nodeRows = nodes.map(({ row }) => row);
  const data: GraphData = {
    // Each graph may count its nodes from the start.
    nodes:
      set && nodes.length > ids.all.length
        ? madeDistinct(nodes.map(({ graph }, i) => `${set.labels[graph]}:${ownLabels[i]}`))
        : ownLabels,
    names: table?.names && nodeRows.map((row, i) => table.names?.[row ?? -1] || (ownLabels[i] as string)),
    graphs: set && { labels: set.labels, sizes: set.sizes },
    sources: positionsOf(edges.sources),
    targets: positionsOf(edges.targets),
    directed: edges.directed,
    columns: [...columnsAt(table?.columns ?? [], nodeRows), ...edges.columns, ...(set?.columns ?? [])],
  };
  await pause();
  report.notes.push(...noteLookAlikes("nodes", ids.all), ...noteFractionalIds(vocabulary), ...noteStrayIds(vocabulary));
  return { data, nodeRows };
}
