import type { NodeOptions } from "../generated/options.js";
import type { CallControls } from "./connection.js";
import type { KnowledgeGraph } from "./knowledge-graph.js";
import type { Resource } from "./resource.js";
import { VectorSpace } from "./vector-space.js";

export interface NodeStatus {
  epoch: number;
  /** Of the last epoch: the mean over the nodes of the loss of a node's whole row. */
  loss: number | null;
}

/** Two square matrices, row after row. A node is not compared with itself, so their diagonals are zero. */
export interface Reconstruction {
  nodes: readonly string[];
  similarity: Float32Array;
  decoded: Float32Array;
}

/** A vector for each node, trained to reconstruct a similarity between the nodes of a plain graph. */
export class NodeEmbedding extends VectorSpace {
  readonly #resource: Resource;

  constructor(
    resource: Resource,
    graph: KnowledgeGraph,
    /** Every option that applies, with the defaults filled in. */
    readonly options: Readonly<NodeOptions>,
  ) {
    super(resource, graph, graph.entities, () => graph.names.entities);
    this.#resource = resource;
  }

  /** Trains until the model's epochs have ended, or for this many more. Abort the signal to pause. */
  train({ signal, onProgress, ...options }: { epochs?: number } & CallControls<NodeStatus> = {}): Promise<NodeStatus> {
    return this.#resource.call("trainNodes", { options }, { signal, onProgress });
  }

  /** The loss of each epoch. */
  losses(): Promise<number[]> {
    return this.#resource.call("nodeLosses");
  }

  /** The similarity beside what the vectors make of it, for up to 1,000 nodes. */
  async reconstruction(nodes: readonly string[] = this.graph.entities): Promise<Reconstruction> {
    return { ...(await this.#resource.call<Reconstruction>("reconstruction", { nodes })), nodes };
  }
}
