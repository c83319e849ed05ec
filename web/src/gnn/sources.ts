// Where the GNN section's graph comes from.
import { type AttributedGraph, type GeneratorOptions, type Gnn, type GnnOptions, graphCatalogue } from "triplelab";
import { type Reader, type Source, savedModelIn, titleOfFiles } from "../sources.js";

export interface GnnSource extends Source<AttributedGraph | Gnn> {
  description?: string;
  /** What the user has set, if the graph is generated. */
  generated?: GeneratorOptions;
  /** The task to begin with, if it is not the engine's choice. */
  start?: GnnOptions;
}

type Generator = NonNullable<GeneratorOptions["generator"]>;

export const generators: { name: Generator; title: string; description: string; start?: GnnOptions }[] = [
  { name: "communities", title: "Communities", description: "Groups that link mostly inside." },
  { name: "motifs", title: "Motifs", description: "Trees that each hold one motif." },
  {
    name: "transactions",
    title: "Transactions",
    description: "Payments, some of them fraudulent.",
    start: { task: "edge" },
  },
];

export function sourceNamed(dataset: string, generated: GeneratorOptions = {}): GnnSource {
  const generator = generators.find(({ name }) => name === dataset);
  if (generator) {
    const load: GnnSource["load"] = (lab) => lab.attributedGraph({ ...generated, generator: generator.name });
    return { ...generator, dataset, generated, load };
  }
  const { title = dataset, description } = graphCatalogue.find(({ name }) => name === dataset) ?? {};
  return { title, description, dataset, load: (lab, controls) => lab.attributedGraph({ dataset, ...controls }) };
}

export const ownGraphs: Reader<AttributedGraph | Gnn> = {
  fromText: (text) => ({ title: "Your rows", load: (lab, { signal }) => lab.attributedGraph({ text, signal }) }),
  fromFiles(files) {
    const network = savedModelIn(files);
    const load: GnnSource["load"] = (lab, { signal }) =>
      network ? lab.loadGnn(network, { signal }) : lab.attributedGraph({ files, signal });
    return { title: titleOfFiles(files), load };
  },
  formats:
    "An edge list, with a node table if you have one; node-link JSON; a table with a SMILES column; Planetoid or TU files, zipped or not; or a saved network.",
  rows: "rows",
  example: "source,target\nann,bob\nbob,cat\n\nor molecules:\nsmiles,label\nCCO,1",
};
