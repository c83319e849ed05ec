// A table with a SMILES column becomes a set of graphs, with atoms as nodes and bonds as edges.
import { invalidData } from "../../errors.js";
import type { Column, GraphData } from "../../graph-data.js";
import type { Atom } from "../lazy/smiles.js";
import { Attributes } from "./attributes.js";
import { asCategories, madeDistinct } from "./categories.js";
import { bestNamed, columnNames, isNamed } from "./column-roles.js";
import { requireAtMost } from "./limits.js";
import { quoted } from "./reading.js";
import type { Table } from "./table.js";

const atomProperties = ["element", "degree", "hydrogens", "charge", "aromatic", "ring", "hybridisation"] as const;
const maxLabelLength = 200;
const moleculesAtOnce = 100;

export async function readMolecules(table: Table): Promise<GraphData> {
  const { origin, names } = table;
  const { report, pause, reader } = origin.reading;
  const [column = -1] = bestNamed(names, columnNames.smiles);
  const spellings = [...names.keys()].filter((i) =>
    columnNames.smiles.some((name) => isNamed(names[i] as string, name)),
  );
  if (spellings.length > 1) origin.note(`The molecules come from the column ${quoted(names[column] as string)}.`);
  const { parseSmiles } = await reader("smiles");

  const attributes = new Attributes(table, "graph", spellings);
  const [smiles, sizes, atoms] = [[] as string[], [] as number[], [] as Atom[]];
  const [sources, targets, orders] = [[] as number[], [] as number[], [] as string[]];
  await table.forEachRow((row) => {
    const text = row.cells[column]?.trim() ?? "";
    const molecule = parseSmiles(text);
    if (typeof molecule === "string")
      return origin.badRow(
        row.line,
        text ? `has ${quoted(text)}, which is not valid SMILES: ${molecule}.` : "has no SMILES.",
      );
    for (const { from, to, order } of molecule.bonds) {
      sources.push(atoms.length + from);
      targets.push(atoms.length + to);
      orders.push(order);
    }
    requireAtMost(atoms.push(...molecule.atoms), "nodes");
    requireAtMost(sizes.push(molecule.atoms.length), "graphs");
    smiles.push(text);
    attributes.add(row);
    // Parsing takes far longer than cutting the table into rows.
    return sizes.length % moleculesAtOnce === 0 ? pause() : undefined;
  });
  if (sizes.length === 0) invalidData("There are no molecules to read.");
  report.rowsRead += sizes.length;
  const repeats = smiles.length - new Set(smiles).size;
  if (repeats > 0)
    origin.note(`Rows with the SMILES of an earlier row: ${repeats}. Each was kept as a graph of its own.`);

  const own = await attributes.finish(true);
  const labels = madeDistinct(
    smiles.map((text, i) => (own.names?.[i] || text).slice(0, maxLabelLength).toWellFormed()),
  );
  const atomColumns = atomProperties.map(
    (name): Column => ({ level: "node", name, role: "feature", ...asCategories(atoms.map((atom) => atom[name])) }),
  );
  return {
    nodes: labels.flatMap((label, graph) =>
      Array.from({ length: sizes[graph] as number }, (_, atom) => `${label}:${atom + 1}`),
    ),
    names: atoms.map(({ element }) => element),
    graphs: { labels, sizes: Int32Array.from(sizes) },
    sources: Int32Array.from(sources),
    targets: Int32Array.from(targets),
    directed: false,
    columns: [
      ...atomColumns,
      ...(orders.length > 0 ? [{ level: "edge", name: "bond", role: "type", ...asCategories(orders) } as const] : []),
      ...own.columns,
    ],
  };
}
