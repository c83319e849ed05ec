// The TU format: text files of numbers, with a line for each edge, node or graph. Nodes and graphs count from 1.
import { invalidData } from "../../errors.js";
import type { Column, GraphData, Level } from "../../graph-data.js";
import { rowsOf } from "../delimited.js";
import { type Entry, inFile, textOf } from "../text.js";
import { asCategories } from "./categories.js";
import { FeatureRows } from "./features.js";
import { requireAtMost } from "./limits.js";
import { isInRange, isMissing } from "./numbers.js";
import { type ExactColumn, rounded } from "./precision.js";
import { type Note, Origin, quoted, type Reading } from "./reading.js";
import { tuNames } from "./tu-names.js";

/** Says what is wrong with a row, if anything. */
type Check = (row: number[]) => string | undefined;

/** The file's columns. No row can be skipped, since the files go together line by line. */
function readNumbers(entry: Entry, reading: Reading, check?: Check): Promise<number[][]> {
  return inFile(entry.name, async () => {
    const origin = new Origin(reading, entry.name);
    const text = await textOf(await entry.read());
    const delimiter = [";", ",", "\t"].find((mark) => text.slice(0, 4096).includes(mark)) ?? " ";
    let columns: number[][] | undefined;
    for (const piece of rowsOf(text, delimiter)) {
      for (const { cells, line } of piece) {
        while (cells.at(-1) === "") cells.pop();
        if (cells.length === 0) continue;
        const row = cells.map((cell) => {
          const value = cell === "" ? Number.NaN : Number(delimiter === ";" ? cell.replace(",", ".") : cell);
          return isInRange(value) || isMissing(cell)
            ? value
            : origin.fail(line, `has ${quoted(cell)}, where a number belongs.`);
        });
        requireAtMost(row.length, "columns");
        columns ??= row.map(() => []);
        const problem =
          row.length === columns.length
            ? check?.(row)
            : `has ${row.length} numbers, but the first line has ${columns.length}.`;
        if (problem) origin.fail(line, problem);
        for (let i = 0; i < row.length; i++) columns[i]?.push(row[i] as number);
      }
      requireAtMost((columns?.length ?? 0) * (columns?.[0]?.length ?? 0), "attribute values");
      await reading.pause();
    }
    return columns ?? [];
  });
}

function featuresFrom(columns: number[][], note: Note) {
  const rows = new FeatureRows();
  for (let node = 0; node < (columns[0]?.length ?? 0); node++) {
    for (const [column, values] of columns.entries()) rows.add(column, values[node] || 0);
    rows.endRow();
  }
  if (columns.some((values) => values.some(Number.isNaN))) note("Missing node attributes were read as zero.");
  rows.removeOffsets(note);
  return rows.finish(columns.length);
}

function columnsFrom(
  numbers: number[][],
  level: Level,
  name: string,
  role: Column["role"],
  areCategories: boolean,
): ExactColumn[] {
  return numbers.map((values, i) => ({
    level,
    name: numbers.length === 1 ? name : `${name}${i + 1}`,
    role: role === "type" && i > 0 ? "feature" : role,
    ...(areCategories
      ? asCategories(values.map((value) => (Number.isNaN(value) ? undefined : value)))
      : { values: Float64Array.from(values) }),
  }));
}

export async function readTu(files: Map<string, Entry>, reading: Reading): Promise<GraphData> {
  const note = (text: string) => reading.report.notes.push(text);
  const read = async (role: string, check?: Check) => {
    const entry = files.get(role);
    return entry ? readNumbers(entry, reading, check) : [];
  };
  const readFor = async (role: string, count: number, what: string) => {
    const numbers = await read(role);
    const lines = numbers[0]?.length ?? 0;
    if (files.has(role) && lines !== count)
      invalidData(`${files.get(role)?.name}: There are ${lines} lines, but ${count} ${what}.`);
    return numbers;
  };

  let graphCount = 0;
  const [graphOf = []] = await read("graph_indicator", ([graph = 0, ...more]) => {
    if (more.length > 0 || !Number.isInteger(graph) || graph < 1)
      return "is not the number of a graph. Those count from 1.";
    if (graph < graphCount)
      return `goes back to graph ${graph}. The nodes of a graph must stand together, in the order of the graphs.`;
    graphCount = graph;
    return undefined;
  });
  if (graphOf.length === 0) invalidData(`${files.get("graph_indicator")?.name}: There are no nodes to read.`);
  requireAtMost(graphOf.length, "nodes");
  requireAtMost(graphCount, "graphs");
  const [sources = [], targets = []] = await read("A", (ends) => {
    const [one, other] = ends.map((node) => graphOf[node - 1]);
    if (ends.length !== 2 || !one || !other) return `is not two nodes from 1 to ${graphOf.length}: ${ends.join(", ")}.`;
    return one === other ? undefined : `joins a node of graph ${one} to one of graph ${other}.`;
  });
  requireAtMost(sources.length, "rows of edges");
  reading.report.rowsRead += graphOf.length + sources.length;

  const sizes = new Int32Array(graphCount);
  for (const graph of graphOf) sizes[graph - 1] = (sizes[graph - 1] as number) + 1;
  if (sizes.includes(0)) note(`Some graphs have no nodes, first graph ${sizes.indexOf(0) + 1}.`);
  const nodeAttributes = await readFor("node_attributes", graphOf.length, "nodes");
  const nodeLabels = columnsFrom(
    await readFor("node_labels", graphOf.length, "nodes"),
    "node",
    "node_label",
    "feature",
    true,
  );
  const readme = files.get("readme");
  // A README in another encoding must not fail the load.
  const prose = nodeLabels[0] && readme ? await textOf(await readme.read()).catch(() => "") : "";
  return {
    nodes: graphOf.map((_, node) => String(node + 1)),
    names: nodeLabels[0] && tuNames(nodeLabels[0], prose),
    graphs: { labels: Array.from(sizes, (_, graph) => String(graph + 1)), sizes },
    sources: new Int32Array(sources).map((node) => node - 1),
    targets: new Int32Array(targets).map((node) => node - 1),
    directed: false,
    columns: [
      ...nodeLabels,
      ...columnsFrom(await readFor("edge_labels", sources.length, "edges"), "edge", "edge_label", "type", true),
      ...columnsFrom(
        await readFor("edge_attributes", sources.length, "edges"),
        "edge",
        "edge_attribute",
        "feature",
        false,
      ),
      ...columnsFrom(await readFor("graph_labels", graphCount, "graphs"), "graph", "label", "label", true),
      // Classes and numbers make no single target, so the classes win.
      ...columnsFrom(
        await readFor("graph_attributes", graphCount, "graphs"),
        "graph",
        "attribute",
        files.has("graph_labels") ? "feature" : "label",
        false,
      ),
    ].map((column) => rounded(column, note)),
    features: nodeAttributes.length > 0 ? featuresFrom(nodeAttributes, note) : undefined,
  };
}
