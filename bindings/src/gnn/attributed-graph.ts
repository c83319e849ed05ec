import type { GeneratorOptions, TaskOptions } from "../../generated/options.js";
import { type AttributedGraphSource, loadAttributed } from "../attributed-source.js";
import type { DatasetLoader } from "../dataset-loader.js";
import { requireKnownKeys } from "../errors.js";
import type { Column, GraphData } from "../graph-data.js";
import type { Resource } from "../resource.js";
import type { LoadReport } from "../results.js";
import { GraphSplit, type SplitDescription } from "./graph-split.js";

/** Files or a catalogue name; plain arrays as `data`; or a generator with its options. */
export type AnyGraphSource =
  AttributedGraphSource | { data: GraphData } | (GeneratorOptions & Required<Pick<GeneratorOptions, "generator">>);

export interface AttributedDescription
  extends Pick<AttributedGraph, "nodes" | "names" | "graphs" | "directed" | "columns" | "counts" | "report"> {
  handle: number;
}

/** One graph or a set of graphs, with columns of values for the nodes, edges and graphs. It never changes. */
export class AttributedGraph {
  readonly nodes: readonly string[];
  /** What to show for each node in place of its label, if the data says. */
  readonly names: readonly string[] | undefined;
  /** For a set of graphs. A graph's nodes stand together. */
  readonly graphs: GraphData["graphs"];
  readonly directed: boolean;
  readonly columns: readonly Omit<Column, "values">[];
  /** An undirected edge counts once. The features are the unnamed ones, apart from the columns. */
  readonly counts: Readonly<Record<"nodes" | "edges" | "graphs" | "features", number>>;
  readonly report: LoadReport;
  readonly #resource: Resource;

  constructor(lab: Resource, description: AttributedDescription) {
    this.#resource = lab.adopt("graph", description.handle).standFor(this);
    this.nodes = Object.freeze(description.nodes);
    this.names = description.names;
    this.graphs = description.graphs;
    this.directed = description.directed;
    this.columns = description.columns;
    this.counts = description.counts;
    this.report = description.report;
  }

  /** A copy of everything, as `lab.attributedGraph({ data })` takes it. */
  async data(): Promise<GraphData> {
    type Numbers = Pick<GraphData, "sources" | "targets" | "features"> & { values: Float32Array[] };
    const { values, ...numbers } = await this.#resource.call<Numbers>("attributedNumbers");
    const { nodes, names, graphs, directed } = this;
    const columns = this.columns.map((column, i) => ({
      ...structuredClone(column),
      values: values[i] as Float32Array,
    }));
    return {
      nodes: [...nodes],
      names: names && [...names],
      graphs: structuredClone(graphs),
      directed,
      columns,
      ...numbers,
    };
  }

  /** Chooses what to predict, and splits the examples. The same options give the same split. */
  async split(options: TaskOptions = {}): Promise<GraphSplit> {
    const { pairs, ...described } = await this.#resource.call<SplitDescription & { pairs?: AttributedDescription }>(
      "createTask",
      { options },
    );
    const { lab } = this.#resource;
    return new GraphSplit(lab, this, pairs ? new AttributedGraph(lab, pairs) : this, described);
  }

  /** Each node's clustering coefficient and PageRank. The ranks of a graph add up to 1. */
  structure(): Promise<{ clustering: Float32Array; pageRank: Float64Array }> {
    return this.#resource.call("structure");
  }

  /** Whether two graphs of the set have the same shape, without regard to columns and directions. The test is exact. */
  isomorphic(first: string, second: string): Promise<boolean> {
    return this.#resource.call("isomorphic", { first, second });
  }

  dispose(): void {
    this.#resource.dispose();
  }
}

export async function openAttributed(lab: Resource, datasets: DatasetLoader, source: AnyGraphSource) {
  const open = async (call: string, request: object, signal?: AbortSignal) =>
    new AttributedGraph(lab, await lab.call<AttributedDescription>(call, request, { signal }));
  if ("generator" in Object(source)) return open("generate", { options: source });
  if ("data" in Object(source)) {
    requireKnownKeys(source, ["data"], "a graph's source");
    return open("openGraphData", source);
  }
  const files = source as AttributedGraphSource;
  return loadAttributed(files, datasets, (request) => open("loadAttributed", request, files.signal));
}
