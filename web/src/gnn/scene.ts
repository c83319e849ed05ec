// What stays the same about a split while a network trains on it, arranged for drawing.
import type { GraphData, GraphSplit, RankedPart, Stage } from "triplelab";

export const parts = ["train", "valid", "test"] as const;

export type Pair = [source: string, target: string];

/** Names a node, a graph or a pair of either, for looking up. */
export const keyOf = (labels: readonly string[]) => labels.join("\u0000");

export interface StageIndex extends Stage {
  shown: Set<string>;
  messages: Set<string>;
  asked: Set<string>;
}

export class Scene {
  readonly #positions: Map<string, number>;
  readonly #edgesAt: number[][];
  readonly #graphs = new Map<string, string[]>();
  readonly #graphOf: string[] = [];

  private constructor(
    readonly data: GraphData,
    readonly stages: Record<RankedPart, StageIndex>,
  ) {
    const { nodes, sources, targets, graphs } = data;
    this.#positions = new Map(nodes.map((node, i) => [node, i]));
    this.#edgesAt = nodes.map(() => []);
    for (const [edge, source] of sources.entries()) {
      this.#edgesAt[source]?.push(edge);
      if (targets[edge] !== source) this.#edgesAt[targets[edge] as number]?.push(edge);
    }
    for (const [i, label] of graphs?.labels.entries() ?? []) {
      const own = nodes.slice(this.#graphOf.length, this.#graphOf.length + (graphs?.sizes[i] ?? 0));
      this.#graphs.set(label, own);
      for (const _ of own) this.#graphOf.push(label);
    }
  }

  static async of(split: GraphSplit): Promise<Scene> {
    const indexed = async (part: RankedPart) => {
      const stage = await split.stage(part);
      const [messages, asked] = [stage.messageEdges, stage.examples].map((all) => new Set(all.map(keyOf)));
      return [part, { ...stage, shown: new Set(stage.nodes), messages, asked }];
    };
    return new Scene(await split.graph.data(), Object.fromEntries(await Promise.all(parts.map(indexed))));
  }

  positionOf(node: string): number {
    return this.#positions.get(node) ?? -1;
  }

  /** What to write on a node, such as an atom's element. */
  nameOf(node: string): string {
    return this.data.names?.[this.positionOf(node)] ?? node;
  }

  graphOf(node: string): string | undefined {
    return this.#graphOf[this.positionOf(node)];
  }

  /** All nodes, unless the data is a set of graphs. */
  nodesOf(graph: string | undefined): string[] {
    return graph === undefined ? this.data.nodes : (this.#graphs.get(graph) ?? []);
  }

  edgesAt(node: string): Pair[] {
    const { nodes, sources, targets } = this.data;
    const ends = (edge: number) => [sources, targets].map((side) => nodes[side[edge] as number]) as Pair;
    return this.#edgesAt[this.positionOf(node)]?.map(ends) ?? [];
  }

  edgesAmong(nodes: string[]): Pair[] {
    const inside = new Set(nodes);
    return nodes.flatMap((node) =>
      this.edgesAt(node).filter(([source, target]) => source === node && inside.has(target)),
    );
  }

  /** A node to begin with: one of the stage's examples, with few enough neighbours to follow them all. */
  firstNode(part: RankedPart, examplesAreGraphs: boolean): string | undefined {
    const { examples, nodes, messages } = this.stages[part];
    const candidates = examplesAreGraphs ? this.nodesOf(examples[0]?.[0]) : examples.slice(0, 200).flat();
    const degreeOf = (node: string) => this.edgesAt(node).filter((ends) => messages.has(keyOf(ends))).length;
    const withDegree = (degree: number) => candidates.find((node) => degreeOf(node) === degree);
    return withDegree(3) ?? withDegree(2) ?? candidates[0] ?? nodes[0];
  }
}
