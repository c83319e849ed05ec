import type { EmbeddingOptions } from "../generated/options.js";
import type { CallControls } from "./connection.js";
import { requireKnownKeys } from "./errors.js";
import type { EvaluateOptions, KnowledgeGraph } from "./knowledge-graph.js";
import type { Resource } from "./resource.js";
import type {
  BatchView,
  EpochRecord,
  Evaluation,
  FactLike,
  ModelParameters,
  Prediction,
  Projection,
  RankedPart,
  TrainingStatus,
  VectorTable,
} from "./results.js";

export interface TrainOptions extends CallControls<TrainingStatus> {
  /** Train until this many more epochs have ended, whatever the model's options say. */
  epochs?: number;
  /** Train this many more steps. */
  steps?: number;
}

/** A head to predict tails for, or a tail to predict heads for. */
export type PredictOptions = ({ head: string; tail?: never } | { tail: string; head?: never }) & {
  relation: string;
  /** How many answers; 10 unless given. */
  top?: number;
  /** Leave out the answers that the model was trained on. */
  skipTrainingFacts?: boolean;
};

/** Vectors for some labels, or a whole table such as parameters() returns. */
export type NewVectors = Record<string, ArrayLike<number>> | Map<string, ArrayLike<number>> | VectorTable;

function changesIn(table: string, vectors: NewVectors) {
  const numbers = (values: ArrayLike<number>) =>
    values instanceof Float32Array
      ? values.slice()
      : Float32Array.from(values ?? [], (value) => (typeof value === "number" ? value : Number.NaN));
  if ("width" in vectors && typeof vectors.width === "number") {
    const { labels, values } = vectors as VectorTable;
    return [{ table, labels, values: numbers(values) }];
  }
  return [...(vectors instanceof Map ? vectors : Object.entries(vectors))].map(([label, values]) => ({
    table,
    labels: [label],
    values: numbers(values),
  }));
}

/** A knowledge graph embedding: a model's parameters for one graph, and the state of their training. */
export class Embedding {
  readonly #resource: Resource;

  constructor(
    resource: Resource,
    readonly graph: KnowledgeGraph,
    /** Every option that applies, with the defaults filled in. */
    readonly options: Readonly<EmbeddingOptions>,
  ) {
    this.#resource = resource;
  }

  /**
   * Without `epochs` or `steps`, trains until the model's epochs or patience run out, and then takes the parameters
   * with the best validation MRR. Abort the signal to pause: the next call goes on exactly where this one stopped.
   */
  train({ signal, onProgress, ...options }: TrainOptions = {}): Promise<TrainingStatus> {
    return this.#resource.call("train", { options }, { signal, onProgress });
  }

  status(): Promise<TrainingStatus> {
    return this.#resource.call("status");
  }

  history(options?: { afterEpoch?: number }): Promise<EpochRecord[]> {
    return this.#resource.call("history", { options });
  }

  /** Ranks the head and the tail of each of the part's facts among all entities. */
  evaluate(
    part: RankedPart = "test",
    { signal, onProgress, byQuery, ...options }: EvaluateOptions & CallControls<{ fraction: number }> = {},
  ): Promise<Evaluation> {
    return this.#resource.call("evaluate", { part, options, byQuery }, { signal, onProgress });
  }

  async predict(query: PredictOptions): Promise<Prediction[]> {
    const { head, relation, tail, ...options } = { ...query };
    return this.#resource.call("predict", { head, relation, tail, options });
  }

  /** Higher is better. With reciprocal relations, the mean of a fact's head and tail scores. */
  score(facts: readonly FactLike[]): Promise<number[]> {
    return this.#resource.call("score", { facts });
  }

  /** The batch that the next step will train on, with the present scores of its negatives. */
  nextBatch(options?: { maxExamples?: number; maxNegatives?: number }): Promise<BatchView> {
    return this.#resource.call("nextBatch", { options });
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

  async parameters(): Promise<ModelParameters> {
    const tables = await this.#resource.call<ModelParameters>("parameters");
    for (const [name, table] of Object.entries(tables)) {
      table.labels = name === "entities" ? this.graph.entities : this.graph.relations;
    }
    return tables;
  }

  /** Makes all the changes or none. Training goes on from the new values, and forgets its best epoch. */
  async setParameters(vectors: Partial<Record<keyof ModelParameters, NewVectors>>): Promise<void> {
    requireKnownKeys(vectors, ["entities", "relations", "reciprocals"], "the parameters");
    const changes = Object.entries(vectors).flatMap(([table, given]) => changesIn(table, Object(given)));
    await this.#resource.call("setParameters", { changes });
  }

  dispose(): void {
    this.#resource.dispose();
  }
}
