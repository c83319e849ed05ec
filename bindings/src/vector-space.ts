import { TriplelabError } from "./errors.js";
import type { KnowledgeGraph } from "./knowledge-graph.js";
import type { Resource } from "./resource.js";
import type { ExportedFile, Vectors } from "./results.js";

export interface Projection {
  components: number;
  /** A row of `components` numbers for each entity, in the graph's order. */
  points: Float32Array;
  /** A row for each component, as wide as an entity's vector. */
  axes: Float32Array;
  /** The share of the variance along each axis. */
  explained: number[];
  /** Each relation as an arrow in the picture, if the model's relations are translations. */
  translations: Float32Array | null;
}

export interface Clustering {
  /** The entities of each cluster. */
  clusters: string[][];
  /** For each entity, in the graph's order. */
  clusterOf: Int32Array;
  /** A row for each cluster. */
  centres: Float32Array;
  /** The summed squared distances of the vectors from their centres. */
  inertia: number;
}

export interface NearestOptions {
  /** How many; 10 unless given. */
  top?: number;
  /** The cosine distance is 1 − the cosine. By default Euclidean if the model's score is a distance, and else cosine. */
  distance?: "cosine" | "euclidean";
}

export interface Neighbour {
  entity: string;
  distance: number;
}

/** What can be done with any model's entity vectors. */
export abstract class VectorSpace<Graph = KnowledgeGraph> {
  readonly #resource: Resource;
  readonly #labels: readonly string[];
  readonly #names: () => ReadonlyMap<string, string>;

  constructor(
    resource: Resource,
    readonly graph: Graph,
    labels: readonly string[],
    names: () => ReadonlyMap<string, string>,
  ) {
    this.#resource = resource;
    this.#labels = labels;
    this.#names = names;
  }

  /** Where each entity lies. */
  async vectors(): Promise<Vectors> {
    return { ...(await this.#resource.call<Vectors>("vectors")), labels: this.#labels };
  }

  /** PCA of the entity vectors. Pass the last frame as `alignWith`, and the picture neither flips nor spins. */
  project({
    alignWith,
    signal,
    ...options
  }: {
    components?: number;
    alignWith?: Projection;
    signal?: AbortSignal;
  } = {}): Promise<Projection> {
    return this.#resource.call(
      "project",
      { options, previousAxes: Float32Array.from(alignWith?.axes ?? []) },
      { signal },
    );
  }

  /** k-means: the best of `tries` (10) runs. */
  async cluster({
    signal,
    ...options
  }: {
    k?: number;
    tries?: number;
    seed?: number;
    signal?: AbortSignal;
  } = {}): Promise<Clustering> {
    const found = await this.#resource.call<Clustering>("cluster", { options }, { signal });
    const clusters: string[][] = [];
    for (const [id, cluster] of found.clusterOf.entries()) {
      clusters[cluster] ??= [];
      clusters[cluster].push(this.#labels[id] as string);
    }
    return { ...found, clusters };
  }

  neighbours(entity: string, options?: NearestOptions): Promise<Neighbour[]> {
    return this.#resource.call("nearest", { entities: [entity], options });
  }

  /** a is to b as c is to what? The entities nearest to b − a + c, apart from those three. */
  analogy(a: string, b: string, c: string, options?: NearestOptions): Promise<Neighbour[]> {
    return this.#resource.call("nearest", { entities: [a, b, c], options });
  }

  /** The entity vectors as files for Embedding Projector or numpy. */
  async exportVectors(format: "projector" | "numpy"): Promise<ExportedFile[]> {
    if (format !== "projector" && format !== "numpy") {
      throw new TriplelabError("invalid-option", `Vectors are exported for projector or numpy, not for "${format}".`);
    }
    const { forNumpy, forProjector } = await import("./writers/vectors.js");
    return (format === "numpy" ? forNumpy : forProjector)(await this.vectors(), this.#names());
  }

  dispose(): void {
    this.#resource.dispose();
  }
}
