// The Planetoid files of Yang et al. 2016. allx and ally describe the first nodes, of which y has the training ones.
// Row i of tx and ty describes the node on line i of test.index.
import { invalidData } from "../../errors.js";
import type { GraphData } from "../../graph-data.js";
import { splitCategories } from "../graphs/categories.js";
import { FeatureRows } from "../graphs/features.js";
import { requireAtMost } from "../graphs/limits.js";
import { integerIn, type Matrix, matrixIn, unpickle } from "../graphs/pickle.js";
import { quoted, type Reading } from "../graphs/reading.js";
import { type Entry, inFile, requireReadableSize, textOf } from "../text.js";

const validationNodes = 500;

function edgesIn(graph: unknown) {
  const notAGraph = () => invalidData("This is not a dictionary from each node's number to a list of its neighbours.");
  if (!(graph instanceof Map)) return notAGraph();
  const edges = { sources: [] as number[], targets: [] as number[], nodeCount: 0 };
  const nodeIn = (value: unknown) => {
    const node = integerIn(value);
    if (typeof node !== "number" || !Number.isInteger(node) || node < 0) return notAGraph();
    edges.nodeCount = Math.max(edges.nodeCount, node + 1);
    return node;
  };
  for (const [key, neighbours] of graph) {
    const source = nodeIn(key);
    for (const neighbour of Array.isArray(neighbours) ? neighbours : notAGraph()) {
      edges.sources.push(source);
      requireAtMost(edges.targets.push(nodeIn(neighbour)), "rows of edges");
    }
  }
  return edges;
}

/** Each test node's row in tx and ty. */
function testRowsIn(text: string, firstFree: number): Map<number, number> {
  const rows = new Map<number, number>();
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (line.trim() === "") continue;
    const node = Number(line);
    if (!Number.isInteger(node) || node < firstFree || rows.has(node)) {
      invalidData(
        `Line ${index + 1} has ${quoted(line)}, but a test node is a number from ${firstFree} up, and comes once.`,
      );
    }
    requireAtMost(node + 1, "nodes");
    rows.set(node, rows.size);
  }
  return rows;
}

export async function readPlanetoid(files: Map<string, Entry>, { report, pause }: Reading): Promise<GraphData> {
  const entryOf = (role: string) => files.get(role) as Entry;
  const read = <T>(role: string, interpret: (value: unknown) => T) =>
    inFile(entryOf(role).name, async () => {
      await pause();
      const content = new Blob([await entryOf(role).read()]);
      requireReadableSize(content.size);
      return interpret(unpickle(new Uint8Array(await content.arrayBuffer())));
    });
  const [allx, ally, tx, ty, y] = [
    await read("allx", matrixIn),
    await read("ally", matrixIn),
    await read("tx", matrixIn),
    await read("ty", matrixIn),
    await read("y", matrixIn),
  ];
  const edges = await read("graph", edgesIn);
  const index = entryOf("test.index");
  const testRows = await inFile(index.name, async () => testRowsIn(await textOf(await index.read()), allx.height));

  const requireAgreement = (holds: boolean, one: string, other: string, what: string) => {
    if (!holds) invalidData(`${entryOf(one).name} and ${entryOf(other).name} do not agree on the number of ${what}.`);
  };
  requireAgreement(allx.height === ally.height, "allx", "ally", "nodes");
  requireAgreement(y.height <= ally.height, "y", "ally", "nodes");
  requireAgreement(tx.height === testRows.size, "tx", "test.index", "nodes");
  requireAgreement(ty.height === testRows.size, "ty", "test.index", "nodes");
  requireAgreement(allx.width === tx.width, "allx", "tx", "features");
  requireAgreement(ally.width === ty.width, "ally", "ty", "classes");
  requireAtMost(ally.width, "columns");
  const count = [...testRows.keys()].reduce(
    (most, node) => Math.max(most, node + 1),
    Math.max(allx.height, edges.nodeCount),
  );
  requireAtMost(count, "nodes");

  const features = new FeatureRows();
  const [labels, split] = [new Float32Array(count).fill(Number.NaN), new Float32Array(count).fill(Number.NaN)];
  const describe = (node: number, row: number, inputs: Matrix, classes: Matrix, classFile: string) => {
    inputs.forEachIn(row, (column, value) => features.add(column, value));
    classes.forEachIn(row, (column, value) => {
      if (value === 0) return;
      if (!Number.isNaN(labels[node])) invalidData(`${entryOf(classFile).name}: Row ${row + 1} has several classes.`);
      labels[node] = column;
    });
  };
  split.fill(0, 0, y.height).fill(1, y.height, Math.min(y.height + validationNodes, allx.height));
  for (let node = 0; node < count; node++) {
    const testRow = testRows.get(node);
    if (node < allx.height) describe(node, node, allx, ally, "ally");
    else if (testRow !== undefined) {
      describe(node, testRow, tx, ty, "ty");
      split[node] = 2;
    }
    features.endRow();
    if (node % 2000 === 0) await pause();
  }
  // Citeseer has such gaps among its test nodes.
  const undescribed = count - allx.height - testRows.size;
  if (undescribed > 0)
    report.notes.push(`Nodes that the files give no features, class or part: ${undescribed}. They were kept.`);
  report.rowsRead += allx.height + testRows.size + edges.sources.length;
  const numbers = (length: number) => Array.from({ length }, (_, i) => String(i));
  return {
    nodes: numbers(count),
    sources: Int32Array.from(edges.sources),
    targets: Int32Array.from(edges.targets),
    directed: false,
    columns: [
      { level: "node", name: "label", role: "label", values: labels, categories: numbers(ally.width) },
      { level: "node", name: "split", role: "split", values: split, categories: [...splitCategories] },
    ],
    features: features.finish(allx.width),
  };
}
