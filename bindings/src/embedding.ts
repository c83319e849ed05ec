import type { ClassificationOptions, EmbeddingOptions } from "../generated/options.js";
import type { CallControls } from "./connection.js";
import { requireKnownKeys } from "./errors.js";
import type { EvaluateOptions, KnowledgeGraph } from "./knowledge-graph.js";
import type { Nearness } from "./pattern-results.js";
import type { ModelDescription } from "./protocol.js";
import type { Resource } from "./resource.js";
import type {
  BatchView,
  CandidatePrecision,
  Classification,
  EpochRecord,
  Evaluation,
  FactLike,
  ModelParameters,
  Prediction,
  RankedPart,
  Tensor,
  TrainingStatus,
  Vectors,
} from "./results.js";
import type { PatternName } from "./rules.js";
import { VectorSpace } from "./vector-space.js";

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
export type NewVectors = Record<string, ArrayLike<number>> | Map<string, ArrayLike<number>> | Tensor;

function changesIn(table: string, vectors: NewVectors) {
  const numbers = (values: ArrayLike<number>) =>
    values instanceof Float32Array
      ? values.slice()
      : Float32Array.from(values ?? [], (value) => (typeof value === "number" ? value : Number.NaN));
  if ("width" in vectors && typeof vectors.width === "number") {
    const { labels, values } = vectors as Vectors;
    return [{ table, labels, values: numbers(values) }];
  }
  return [...(vectors instanceof Map ? vectors : Object.entries(vectors))].map(([label, values]) => ({
    table,
    labels: [label],
    values: numbers(values),
  }));
}

/** A knowledge graph embedding: a model's parameters for one graph, and the state of their training. */
export class Embedding extends VectorSpace {
  readonly #resource: Resource;

  constructor(
    resource: Resource,
    graph: KnowledgeGraph,
    /** Every option that applies, with the defaults filled in. */
    readonly options: Readonly<EmbeddingOptions>,
  ) {
    super(resource, graph, graph.entities, () => graph.names.entities);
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

  /** Judges each of the part's true and false facts, with thresholds that the validation facts choose. */
  classify(
    part: "valid" | "test" = "test",
    { signal, ...options }: ClassificationOptions & { signal?: AbortSignal } = {},
  ): Promise<Classification> {
    return this.#resource.call("classify", { part, options }, { signal });
  }

  /**
   * Scores each head and relation of the part with each candidate tail, and takes the average precision of all those
   * facts together. The candidates are by default the graph's own, or else all entities.
   */
  async averagePrecision(
    part: RankedPart = "test",
    options: { candidates?: readonly string[]; signal?: AbortSignal } = {},
  ): Promise<CandidatePrecision> {
    requireKnownKeys(options, ["candidates", "signal"], "the options");
    const { graph } = this;
    const { candidates = graph.candidates.length > 0 ? graph.candidates : graph.entities, signal } = options;
    return this.#resource.call("averagePrecision", { part, candidates }, { signal });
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

  /** How near these relations, in the rule's order, are to theory's condition for a pattern. Null if there is none. */
  nearness(pattern: PatternName, relations: readonly string[]): Promise<Nearness | null> {
    return this.#resource.call("nearness", { pattern, relations });
  }

  async parameters(): Promise<ModelParameters> {
    const tables = await this.#resource.call<ModelParameters>("parameters");
    for (const [name, table] of Object.entries(tables)) {
      if ("fields" in table) table.labels = name === "entities" ? this.graph.entities : this.graph.relations;
    }
    return tables;
  }

  /** Makes all the changes or none. Training goes on from the new values, and forgets its best epoch. */
  async setParameters(vectors: Partial<Record<keyof ModelParameters, NewVectors>>): Promise<void> {
    requireKnownKeys(
      vectors,
      ["entities", "relations", "reciprocals", "core", "filters", "projection"],
      "the parameters",
    );
    const changes = Object.entries(vectors).flatMap(([table, given]) => changesIn(table, Object(given)));
    await this.#resource.call("setParameters", { changes });
  }

  /**
   * A model that goes on from this one on another graph, such as `graph.edited()` gives. Known labels keep their
   * vectors, new ones get fresh vectors, and the history so far is marked stale. This model stays as it is.
   */
  async continueOn(graph: KnowledgeGraph): Promise<Embedding> {
    const { handle, options } = await this.#resource.call<ModelDescription<EmbeddingOptions>>(
      "continueOn",
      this.#resource.addressOf(graph),
    );
    return new Embedding(this.#resource.lab.adopt("model", handle), graph, Object.freeze(options));
  }

  /** One safetensors file with the model, its graph and all that training needs to resume. `lab.loadModel` opens it. */
  save(): Promise<Blob> {
    const { entities, relations, names, candidates, rules } = this.graph;
    return this.#resource.call("saveModel", {
      options: this.options,
      labels: { entities, relations, names, candidates, rules },
    });
  }
}
