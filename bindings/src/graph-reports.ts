import type { Fact, RankedPart } from "./results.js";

/** Beside the number of facts in each part, these describe the training facts. Without any, the ratios are null. */
export interface RelationStatistics extends Record<RankedPart, number> {
  relation: string;
  heads: number;
  tails: number;
  tailsPerHead: number | null;
  headsPerTail: number | null;
  /** N stands for a mean of 1.5 or more. */
  cardinality: "1-1" | "1-N" | "N-1" | "N-N" | null;
  /** The share of the facts whose reverse is a training fact too. */
  symmetry: number | null;
}

export interface Statistics {
  possibleFacts: number;
  /** The share of the possible facts that are known to be true. The rest describe the training facts. */
  density: number;
  loops: number;
  isolatedEntities: number;
  degree: { mean: number; median: number; max: number };
  components: number;
  largestComponent: number;
  relations: RelationStatistics[];
}

/** How a held-out r(h, t) is given away: by itself, by r(t, h), by an inverse relation or by a duplicate one. */
export type Leak = "repeated" | "reversed" | "inverse" | "duplicate";

/** A fact counts under the first kind of leak that applies, and `leaked` is their sum. */
export interface PartLeakage extends Record<Leak, number> {
  facts: number;
  leaked: number;
  /** Facts whose entities any training fact joins. */
  linked: number;
  /** Facts with a label that training never sees. */
  unseen: number;
  examples: { kind: Leak; fact: Fact; giveaway: Fact }[];
}

export interface Audit {
  /** Relations that say the same, judged on all true facts. `share` is the lower of the two relations'. */
  relations: {
    kind: "inverse" | "duplicate" | "symmetric";
    relation: string;
    other: string;
    sharedPairs: number;
    share: number;
  }[];
  valid: PartLeakage;
  test: PartLeakage;
}
