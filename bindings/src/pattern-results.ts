import type { EmbeddingOptions } from "../generated/options.js";
import type { Fact } from "./results.js";
import type { PatternName } from "./rules.js";

export type ModelName = NonNullable<EmbeddingOptions["model"]>;

/** "assumed" is short for "assumed by the model". The first two are passes. */
export type Verdict = "learned" | "assumed" | "not learned" | "could not fit";

export type Rival =
  | "swapped partner"
  | "loop"
  | "flipped"
  | "half-path"
  | "converse"
  | "one premise"
  | "one sure premise"
  | "premise"
  | "twin";

export interface Theory {
  theory: "yes" | "no" | "disputed" | "unknown";
  /** The condition on the parameters, or why there is none. */
  reason: string;
  /** Where definitions part, if they do. */
  dispute: string | null;
}

export interface NamedValues {
  name: string;
  values: number[];
}

export interface HandSetVector {
  label: string;
  fields: NamedValues[];
}

/** Parameters under which a rule holds, and the engine's check of them on a lattice of entity vectors. */
export interface Witness {
  rule: string;
  dimension: number;
  relations: HandSetVector[];
  shared: NamedValues[];
  /** The lowest accepted score; null for a model that accepts what lies in a region. */
  threshold: number | null;
  domain: string;
  vectors: number;
  instances: number;
  counterexamples: number;
}

/** How near trained relations are to theory's condition. A gap of 0 meets it. */
export interface Nearness {
  kind: "numbers" | "angles" | "apart" | "inside" | "outside";
  /** In degrees for angles, and otherwise from 0 to 1. */
  gap: number;
  actualName: string;
  wantedName: string;
  actual: number[];
  wanted: number[];
  /** For angles: how much entities use each plane, up to 1. */
  weights: number[];
}

interface Question {
  model: ModelName;
  score: string | null;
  /** Null for a rule of another shape. */
  pattern: PatternName | null;
  rule: string;
}

/** The figures are null if training diverged. */
export interface TrialSummary {
  seed: number;
  verdict: Verdict;
  diverged: boolean;
  /** Filtered MRR of the training facts. */
  fit: number | null;
  /** Against the weakest family of rivals. */
  auc: number | null;
  weakest: Rival | null;
  /** The share of the probes on the right side of the threshold. */
  decisions: number | null;
}

export interface PatternCell extends Question, Theory {
  verdict: Verdict;
  passed: number;
  seeds: number;
  /** Null where theory gives no answer. */
  agrees: boolean | null;
  counts: Record<Verdict, number>;
  trials: TrialSummary[];
}

export interface ScoredFact extends Fact {
  score: number;
}

export interface PatternTrial extends Question, TrialSummary {
  /** The probes are then forbidden facts, which should score low. */
  forbids: boolean;
  threshold: number;
  probes: (ScoredFact & { premises: ScoredFact[] })[];
  families: { name: Rival; auc: number; facts: ScoredFact[] }[];
  /** The probes' scores after training on each control that the verdict needed. */
  controls: { name: "shuffled" | "moved"; accepted: number; scores: number[] }[];
  nearness: Nearness | null;
  /** The same after training on the shuffled or twin graph. */
  controlNearness: Nearness | null;
  size: Record<"entities" | "trueFacts" | "falseFacts" | "demonstrations" | "derived", number>;
  options: EmbeddingOptions;
}
