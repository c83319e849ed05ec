// Node-link JSON, as NetworkX and D3 write it: one graph, or a list of them.
import type { JSONPath } from "jsonc-parser";
import { invalidData } from "../../errors.js";
import type { GraphData } from "../../graph-data.js";
import { bestNamed, columnNames } from "./column-roles.js";
import { endsNamed } from "./edge-header.js";
import { readEdges, readKeyed } from "./graph-tables.js";
import { type Item, isItem, itemTable } from "./item-table.js";
import { join } from "./join.js";
import { Labels } from "./labels.js";
import { listFeatures, listWidths, withLabelsSpread } from "./list-features.js";
import type { Origin } from "./reading.js";

/** The origin of the items of a list, given the path to each. */
export type OriginAt = (pathOf: (index: number) => JSONPath, what: string) => Origin;

const edgesKeyOf = (document: unknown) => ["links", "edges"].find((key) => Array.isArray(Object(document)[key]));

export const isNodeLink = (document: unknown): document is Item => edgesKeyOf(document) !== undefined;

/** Cytoscape and graphology keep the attributes one level down. */
function flattened(item: Item): Item {
  if (!isItem(item.data) && !isItem(item.attributes)) return item;
  const { data, attributes, ...rest } = item;
  return { ...Object(data), ...Object(attributes), ...rest };
}

function asEdge(item: unknown): unknown {
  if (!Array.isArray(item)) return isItem(item) ? flattened(item) : item;
  const [source, target, third] = item;
  if (item.length === 2) return { source, target };
  if (item.length !== 3 || typeof third === "string") return item;
  return { ...(isItem(third) ? third : { weight: third }), source, target };
}

function keyNamed(items: unknown[], patterns: RegExp[]): string | undefined {
  const names = Object.keys(items.find(isItem) ?? {});
  return names[bestNamed(names, patterns)[0] ?? -1];
}

/** One graph's items, with an `id` for each node and a `source` and `target` for each edge. */
function itemsOf(document: Item, note: (text: string) => void) {
  const given = document.nodes ?? [];
  if (!Array.isArray(given)) invalidData('The "nodes" of the JSON must be a list.');
  let nodes = given.map((node) =>
    isItem(node) ? withLabelsSpread(flattened(node)) : node === null ? node : { id: node },
  );
  let edges = (document[edgesKeyOf(document) as string] as unknown[]).map(asEdge);
  const keys = Object.keys(edges.find(isItem) ?? { source: 0, target: 0 });
  const [source = "source", target = "target"] =
    endsNamed({ line: 1, cells: keys, spansLines: false })?.map((end) => keys[end]) ?? [];
  const idKey = keyNamed(nodes, [/^id$/, columnNames.nodeId, /^name$/]);

  // D3's older files, and NetworkX's, give an end as a position in the list of nodes.
  const isPosition = (end: unknown) => Number.isInteger(end) && (end as number) >= 0 && (end as number) < nodes.length;
  const hasNumberIds = idKey !== undefined && nodes.some((node) => /^-?\d+$/.test(String(node?.[idKey])));
  const byPosition =
    !hasNumberIds &&
    edges.length > 0 &&
    edges.every((edge) => !isItem(edge) || (isPosition(edge[source]) && isPosition(edge[target])));
  if (byPosition && idKey === "id") note("The ends of the edges were read as positions in the list of nodes.");
  // Names need not be distinct, so positions stay the labels unless there are true ids.
  const keepsPositions =
    idKey === undefined ||
    (byPosition && idKey === "name" && new Set(nodes.map((node) => node?.name)).size < nodes.length);
  if (idKey !== "id") {
    nodes = nodes.map((node, index) => {
      if (!node || keepsPositions) return node && { ...node, id: index };
      const { [idKey]: id, ...rest } = node;
      return { ...rest, id };
    });
  }
  // After a D3 simulation, an end is the node itself.
  const idOf = (end: unknown) =>
    byPosition ? nodes[end as number]?.id : isItem(end) ? end[keepsPositions ? "index" : idKey] : end;
  edges = edges.map((edge) => {
    if (
      !isItem(edge) ||
      (!byPosition &&
        source === "source" &&
        target === "target" &&
        !isItem(edge.source) &&
        edge.source !== undefined &&
        edge.target !== undefined)
    )
      return edge;
    const { [source]: from, [target]: to, target: label, ...rest } = edge;
    return {
      ...rest,
      ...(target !== "target" && label !== undefined && { label }),
      source: idOf(from),
      target: idOf(to),
    };
  });
  return { nodes, edges };
}

function directionOf(documents: Item[]): boolean | undefined {
  const said = new Set(
    documents.map(
      ({ directed, options }) => directed ?? { directed: true, undirected: false }[String(Object(options).type)],
    ),
  );
  const [directed] = said;
  if (said.size > 1) invalidData('The graphs do not agree on "directed".');
  return directed === undefined || typeof directed === "boolean"
    ? directed
    : invalidData('"directed" must be true or false.');
}

export async function readNodeLink(json: Item | Item[], originAt: OriginAt): Promise<GraphData> {
  const [isSet, documents] = [Array.isArray(json), [json].flat()];
  const graphOrigin = originAt((index) => [index], "Graph");
  const notes = new Set<string>();
  const parts = documents.map((document) => itemsOf(document, (note) => notes.add(note)));
  for (const note of notes) graphOrigin.note(note);

  const gather = (list: "nodes" | "edges", what: string) => {
    const items = parts.flatMap((part, graph): unknown[] =>
      isSet ? part[list].map((item) => (isItem(item) ? { ...item, graph } : item)) : part[list],
    );
    const pathOf = (index: number) => {
      let [graph, rest] = [0, index];
      for (; rest >= (parts[graph]?.[list].length ?? Number.POSITIVE_INFINITY); graph++)
        rest -= parts[graph]?.[list].length ?? 0;
      return [...(isSet ? [graph] : []), list === "nodes" ? list : (edgesKeyOf(documents[graph]) as string), rest];
    };
    return { items, origin: originAt(pathOf, what) };
  };
  const [nodes, edges] = [gather("nodes", "Node"), gather("edges", "Edge")];
  const vocabulary = { ids: new Labels("nodes"), graphs: new Labels("graphs") };

  // NetworkX keeps a graph's attributes under "graph". Others put them beside the nodes.
  const attributesOf = (
    {
      graph,
      nodes: _nodes,
      links: _links,
      edges: _edges,
      directed: _directed,
      multigraph: _multigraph,
      options: _options,
      ...rest
    }: Item,
    index: number,
  ) => ({ ...withLabelsSpread({ ...rest, ...(isItem(graph) && graph) }), graph: index });
  const graphTable = isSet ? itemTable(documents.map(attributesOf), graphOrigin, () => false) : undefined;
  const graphRows = graphTable && (await readKeyed(graphTable, "graph", graphTable.names.indexOf("graph"), vocabulary));

  const edgeTable = itemTable(edges.items, edges.origin, (name) => name === "source" || name === "target");
  const edgeRows = await readEdges(
    edgeTable,
    [edgeTable.names.indexOf("source"), edgeTable.names.indexOf("target")],
    vocabulary,
  );
  if (isSet) edgeRows.graphs ??= [];

  const widths = listWidths(nodes.items, "id");
  const nodeTable = itemTable(nodes.items, nodes.origin, (name) => name === "id", [...widths.keys()]);
  const nodeRows =
    nodes.items.length > 0 ? await readKeyed(nodeTable, "node", nodeTable.names.indexOf("id"), vocabulary) : undefined;

  const joined = await join(vocabulary, edgeRows, nodeRows, graphRows);
  const indexes = joined.nodeRows.map((row) => nodeRows?.positions[row ?? -1]);
  const features = widths.size > 0 ? await listFeatures(nodes.items, indexes, widths, nodes.origin) : undefined;
  return { ...joined.data, features, directed: directionOf(documents) ?? joined.data.directed };
}
