/** The first three hold true facts. False facts are known to be wrong; unknown ones never serve as negatives. */
export type Part = RankedPart | "false" | "unknown";
export type RankedPart = "train" | "valid" | "test";
export type Side = "head" | "tail";
export type Ties = "realistic" | "optimistic" | "pessimistic";

export interface Fact {
  head: string;
  relation: string;
  tail: string;
}

export type FactLike = Fact | readonly [head: string, relation: string, tail: string];

export interface LoadReport {
  rowsRead: number;
  rowsRepeated: number;
  /** Whatever was skipped, assumed or not possible, in sentences. */
  notes: string[];
}

export interface Neighbourhood {
  /** The centre first. */
  entities: string[];
  facts: (Fact & { part: RankedPart })[];
  /** True facts between these entities that did not fit. */
  factsOmitted: number;
}

export interface Metrics {
  mr: number;
  mrr: number;
  hits1: number;
  hits3: number;
  hits10: number;
  queries: number;
}

export interface RankedQuery extends Fact {
  /** The side that was hidden and ranked. */
  side: Side;
  rank: number;
  bestRank: number;
  worstRank: number;
  rawRank: number;
  candidates: number;
}

export interface Evaluation extends Metrics {
  protocol: { part: RankedPart; filtered: boolean; filteredWith: RankedPart[]; ties: Ties; entities: number };
  /** Queries whose answer has the same score as another candidate. */
  tiedQueries: number;
  /** Facts with an entity or relation that training never saw. They are ranked with the rest. */
  unseenFacts: number;
  bySide: Record<Side, Metrics>;
  byRelation: (Metrics & { relation: string })[];
  byTies: Record<Ties, Metrics>;
  /** Null unless asked for. */
  byQuery: RankedQuery[] | null;
  /** Without filtering. */
  raw: Metrics;
  /** What a random order would give on average. */
  chance: Metrics;
  /** Ranking by how often each entity fills this side of this relation in training. */
  frequency: Metrics;
}

export interface TrainingStatus {
  /** Steps and epochs completed. */
  step: number;
  epoch: number;
  stepsPerEpoch: number;
  /** Of the last step: the mean over its true answers, without the penalty. */
  loss: number | null;
  best: { epoch: number; validationMrr: number } | null;
  /** Whether the parameters are those of the best epoch, as they are after a whole run. */
  usingBest: boolean;
  /** Why a whole run would stop here. */
  finished: "epochs" | "patience" | null;
  divergedAtStep: number | null;
}

export interface EpochRecord {
  epoch: number;
  /** Means over the epoch's true answers. */
  loss: number;
  penalty: number;
  validationMrr: number | null;
}

export interface ScoredEntity {
  entity: string;
  score: number;
  /** The part that lists the fact that this entity completes. */
  part: Part | null;
}

export interface Prediction extends ScoredEntity {
  /** Among the candidates; equal scores share their mean rank. */
  rank: number;
}

export interface BatchExample {
  anchor: string;
  relation: string;
  /** The side that the answers and negatives fill. */
  side: Side;
  answers: ScoredEntity[];
  /** Those that the loss pushes hardest, each with its share of the push. */
  negatives: (ScoredEntity & { share: number })[];
  negativeCount: number;
}

export interface BatchView {
  step: number;
  queries: number;
  negatives: number;
  /** Negatives that are really valid or test facts. Training does not know. */
  heldOutNegatives: number;
  /** Negatives that are training facts, which filtering would remove. */
  trainingNegatives: number;
  examples: BatchExample[];
}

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

export interface VectorTable {
  labels: readonly string[];
  /** A complex row holds all real parts and then all imaginary parts. Angles are in radians. */
  numbers: "real" | "complex" | "angles";
  width: number;
  /** A row of `width` numbers for each label. */
  values: Float32Array;
}

export interface ModelParameters {
  entities: VectorTable;
  relations: VectorTable;
  /** The relations' vectors for head queries, when the model has reciprocal relations. */
  reciprocals?: VectorTable;
}
