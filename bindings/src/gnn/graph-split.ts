import type { TaskOptions } from "../../generated/options.js";
import type { Resource } from "../resource.js";
import type { RankedPart } from "../results.js";
import type { AttributedGraph } from "./attributed-graph.js";
import type { MetricName } from "./results.js";

export interface Target {
  name: string;
  objective: "classes" | "sign" | "regression";
  /** Those that training has come first. */
  classes: string[];
  /** Of two classes. */
  positive: string | null;
}

/** What the network is shown at one stage, and what it must predict there. */
export interface Stage {
  nodes: string[];
  messageEdges: [source: string, target: string][];
  /** Each is a node or a graph, or the two of a pair. */
  examples: string[][];
  /** Of a link task. Those for training are the first epoch's. */
  negatives: [source: string, target: string][];
}

export interface SplitDescription extends Pick<GraphSplit, "options" | "targets" | "mainMetric" | "counts" | "notes"> {
  handle: number;
}

/** What to predict in a graph, with the examples in three parts. It never changes. */
export class GraphSplit {
  /** Every option that applies, with the defaults filled in. */
  readonly options: Readonly<TaskOptions>;
  readonly targets: readonly Target[];
  /** What the validation part is judged by. */
  readonly mainMetric: MetricName;
  readonly counts: Readonly<Record<RankedPart, Record<"messageEdges" | "examples" | "negatives", number>>>;
  /** Such as how many edges were cut, or that there are too few negative edges. */
  readonly notes: readonly string[];
  readonly #resource: Resource;

  constructor(
    lab: Resource,
    /** The graph that was split. */
    readonly source: AttributedGraph,
    /** The same, unless the target is isomorphism: that task has a set of its own, in which graphs 2i and 2i + 1 are a pair. */
    readonly graph: AttributedGraph,
    description: SplitDescription,
  ) {
    this.#resource = lab.adopt("split", description.handle).standFor(this);
    this.options = Object.freeze(description.options);
    this.targets = description.targets;
    this.mainMetric = description.mainMetric;
    this.counts = description.counts;
    this.notes = description.notes;
  }

  async stage(part: RankedPart): Promise<Stage> {
    const ids = await this.#resource.call<Record<keyof Stage, Int32Array> & { labelsEach: number }>("stage", { part });
    const { nodes, graphs } = this.graph;
    const named = <Group>(all: Int32Array, each: number, labels = nodes) =>
      Array.from(
        { length: all.length / each },
        (_, i) => Array.from(all.subarray(i * each, (i + 1) * each), (id) => labels[id]) as Group,
      );
    return {
      nodes: Array.from(ids.nodes, (id) => nodes[id] as string),
      messageEdges: named(ids.messageEdges, 2),
      examples: named(ids.examples, ids.labelsEach, this.options.task === "graph" ? graphs?.labels : nodes),
      negatives: named(ids.negatives, 2),
    };
  }

  dispose(): void {
    this.#resource.dispose();
    if (this.graph !== this.source) this.graph.dispose();
  }
}
