// Reads one file of any text format, or the tables that together make a graph.
import { invalidData } from "../../errors.js";
import type { GraphData } from "../../graph-data.js";
import { type Entry, inFile, textOf } from "../text.js";
import { bestNamed, columnNames } from "./column-roles.js";
import { edgeTableIn, namedHeaderIn } from "./edge-header.js";
import type { GraphFiles } from "./file-kinds.js";
import { type EdgeRows, graphColumnOf, readEdges, readKeyed } from "./graph-tables.js";
import { itemTable } from "./item-table.js";
import { join } from "./join.js";
import { countedOrigin, readJsonText } from "./json-graph.js";
import { headerOfKeyed, keyColumnOf, keyedTableIn } from "./keyed-header.js";
import { Labels, type Vocabulary } from "./labels.js";
import { readMolecules } from "./molecules.js";
import { asTabSeparated, edgesWithDictionaries } from "./other-lists.js";
import { Origin, quoted, type Reading } from "./reading.js";
import { Sides } from "./sides.js";
import { DelimitedText, type Table } from "./table.js";

interface TextFile {
  name: string;
  text: string;
}

const isJson = ({ name, text }: TextFile) =>
  /\.(jsonl?|ndjson)$/i.test(name) || /^\s*(\/\/.*\s+)*(\{\s*["}]|\[\s*[[{"\]])/.test(text.slice(0, 4096));

function delimited({ name, text }: TextFile, reading: Reading): DelimitedText {
  const start = text.slice(0, 4096);
  if (
    /^\s*(<(\?xml|graphml|gexf|!doctype|html)|\*(vertices|network)\b|(creator .*\s+)?graph\s*\[|(strict )?(di)?graph\b[^\n,;]*\{)/i.test(
      start,
    )
  ) {
    invalidData(
      "GraphML, GEXF, GML, Pajek, DOT and HTML are not read. Save the graph as an edge list, or as node-link JSON.",
    );
  }
  if (isJson({ name, text }))
    invalidData("JSON holds a whole graph, and cannot be one of several tables. Give it alone.");
  return new DelimitedText(asTabSeparated(name, text), new Origin(reading, name));
}

function moleculeTableIn(text: DelimitedText, name: string): Table | undefined {
  const header = text.headerCandidates.findLast(
    ({ cells }) =>
      bestNamed(cells, columnNames.smiles).length > 0 && cells.length >= (text.firstRows.at(-1)?.cells.length ?? 0),
  );
  if (header) return namedHeaderIn(text) ? undefined : text.under(header);
  if (!/\.(smi|smiles)$/i.test(name)) return undefined;
  const table = text.withoutHeader(0, 1);
  return { ...table, names: ["smiles", "name", ...table.names.slice(2)].slice(0, table.names.length) };
}

async function readEdgeList(
  file: TextFile,
  text: DelimitedText,
  vocabulary: Vocabulary,
): Promise<EdgeRows & { sides?: Sides }> {
  const items = edgesWithDictionaries(file.text);
  if (items) {
    const table = itemTable(items, countedOrigin(text.origin.reading, file.name, "Line"), () => false);
    return readEdges(table, [table.names.indexOf("source"), table.names.indexOf("target")], vocabulary);
  }
  const start = file.text.slice(0, 4096);
  if (/^%%MatrixMarket matrix array/i.test(start)) invalidData("This is a dense matrix. Give a row for each edge.");
  const { table, ends, ownNames } = edgeTableIn(text, /^%%MatrixMarket/i.test(start));
  const edges = await readEdges(table, ends, vocabulary);
  // SNAP, KONECT and Matrix Market say so in a comment. SNAP's "Directed" also stands above mirrored edges.
  if (/^(# Undirected graph|% sym\b|%%MatrixMarket.* symmetric)/i.test(start)) edges.directed = false;
  return { ...edges, sides: ownNames && Sides.of(ownNames, edges, vocabulary) };
}

function readKeyedFile(
  text: DelimitedText,
  level: "node" | "graph",
  vocabulary: Vocabulary,
  isGuess: boolean,
  sides?: Sides,
) {
  const nodes = { has: (id: string) => vocabulary.ids.has(id) || Boolean(sides?.has(id)) };
  const [keyName, known] = level === "node" ? [columnNames.nodeId, nodes] : [/^(graph ?(id)?|id)$/, vocabulary.graphs];
  const header = headerOfKeyed(text, keyName, known);
  if (isGuess && (namedHeaderIn(text) || (!header && !/label|class|target|feat|attr/i.test(text.origin.file)))) {
    invalidData('This may be a second edge list. Give one edge list, and put "nodes" in the name of a node table.');
  }
  const table = keyedTableIn(text, header);
  const key = keyColumnOf(table, keyName, known, level === "node" ? graphColumnOf(table) : undefined);
  if (isGuess || (header && !bestNamed(table.names, [keyName]).includes(key))) {
    const column = table.names[key] ? quoted(table.names[key]) : `column ${key + 1}`;
    text.origin.note(`Each row was read as a ${level}, with its id under ${column}.`);
  }
  return readKeyed(table, level, key, vocabulary, sides?.labelsIn(table, key));
}

export async function readTableFiles({ byRole, guessed }: GraphFiles<Entry>, reading: Reading): Promise<GraphData> {
  const open = (entry: Entry | undefined) =>
    entry && inFile(entry.name, async () => ({ name: entry.name, text: await textOf(await entry.read()) }));
  const cut = (file: TextFile) => inFile(file.name, async () => ({ file, text: delimited(file, reading) }));
  const [first, second, third] = [
    (await open(byRole.get("edges"))) as TextFile,
    await open(byRole.get("nodes")),
    await open(byRole.get("graphs")),
  ];
  if (byRole.size === 1 && isJson(first))
    return inFile(first.name, () => readJsonText(first.text, reading, first.name));

  let [edges, nodes] = [await cut(first), second && (await cut(second))];
  const graphs = third && (await cut(third));
  if (nodes && guessed.length === 2) {
    if (!namedHeaderIn(edges.text)) [edges, nodes] = [nodes, edges];
    if (!namedHeaderIn(edges.text))
      invalidData(
        `Neither ${first.name} nor ${second?.name} is named edges, or has the columns "source" and "target". Give one file, or tables named edges and nodes.`,
      );
  }
  const { file, text } = edges;
  const molecules = byRole.size === 1 && (await inFile(file.name, async () => moleculeTableIn(text, file.name)));
  if (molecules) return inFile(file.name, () => readMolecules(molecules));

  const vocabulary = { ids: new Labels("nodes"), graphs: new Labels("graphs") };
  const keyed = (table: typeof nodes, level: "node" | "graph", sides?: Sides) => {
    const isGuess = guessed.some(({ name }) => name === table?.file.name);
    return table && inFile(table.file.name, () => readKeyedFile(table.text, level, vocabulary, isGuess, sides));
  };
  const edgeRows = await inFile(file.name, () => readEdgeList(file, text, vocabulary));
  const [nodeRows, graphRows] = [await keyed(nodes, "node", edgeRows.sides), await keyed(graphs, "graph")];
  const { data } = await inFile(file.name, () => join(vocabulary, edgeRows, nodeRows, graphRows));
  return edgeRows.sides?.withFeature(data) ?? data;
}
