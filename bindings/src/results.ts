/**
 * The first three hold true facts. False facts are known to be wrong, and training learns from them; the last two parts
 * hold such facts out, for classification. Unknown facts never serve as negatives.
 */
export type Part = RankedPart | "false" | "unknown" | "validFalse" | "testFalse";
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
  /** Whether the epoch ran before the facts changed, so that its figures say nothing of this graph. */
  stale: boolean;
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

export interface Tensor {
  width: number;
  /** Row after row, each of `width` numbers. */
  values: Float32Array;
}

export interface Vectors extends Tensor {
  /** One for each row. */
  labels: readonly string[];
}

export interface VectorTable extends Vectors {
  /**
   * A complex or quaternion row holds all real parts first, and then those of each imaginary unit. Angles are in radians.
   * A direction has length 1, and rotations are quaternions whose length is ignored.
   */
  numbers: "real" | "complex" | "quaternions" | "angles" | "direction" | "rotations";
  /** What a row holds, from left to right. */
  fields: { name: string; width: number }[];
}

export interface ModelParameters {
  entities: VectorTable;
  relations: VectorTable;
  /** The relations' vectors for head queries, when the model has reciprocal relations. */
  reciprocals?: VectorTable;
  /** TuckER's. */
  core?: Tensor;
  /** ConvE's. */
  filters?: Tensor;
  projection?: Tensor;
}

/** A ratio is null when there is nothing to divide by, as for the precision when no fact was accepted. */
export interface Confusion {
  accuracy: number | null;
  precision: number | null;
  recall: number | null;
  f1: number | null;
  truePositives: number;
  falsePositives: number;
  trueNegatives: number;
  falseNegatives: number;
}

export interface Classification extends Confusion {
  /** These two take all scores on one scale, and need no threshold. */
  auc: number | null;
  averagePrecision: number | null;
  /** For the relations that have none of their own. A fact is accepted from its threshold up. */
  commonThreshold: number;
  byRelation: (Confusion & { relation: string; threshold: number; hasOwnThreshold: boolean })[];
  /** Drawn false facts are much easier to reject than stated ones. */
  protocol: { part: "valid" | "test"; falseFacts: "stated" | "drawn"; validationFalseFacts: "stated" | "drawn" };
}

export interface CandidatePrecision {
  averagePrecision: number;
  /** Null when every scored fact is true. */
  auc: number | null;
  facts: number;
  trueFacts: number;
}

/** Something to save to disk. */
export interface ExportedFile {
  name: string;
  content: Blob;
}
