import { invalidOption } from "./errors.js";
import { contenderOf, type ModelChoice } from "./pattern-lab.js";
import type { HandSetVector, ModelName, NamedValues, ScoredFact, Theory } from "./pattern-results.js";
import { type RuleReport, type Rules, ruleTexts } from "./rules.js";

/** Its theory is that of full expressiveness. */
export interface Separation extends Theory {
  model: ModelName;
  separated: boolean;
  /** How many marked facts the best threshold leaves on the wrong side. */
  wrong: number;
  threshold: number;
  /** From the highest false score up to the lowest true one. */
  gap: number;
  /** Every possible fact, by relation, head and tail. `mark` is null for an unknown one. */
  facts: (ScoredFact & { mark: boolean | null; wrong: boolean })[];
}

export interface Construction extends Separation {
  dimension: number;
  parameters: { entities: HandSetVector[]; relations: HandSetVector[]; shared: NamedValues[] };
}

type Rows = Record<string, ArrayLike<number>>;

export interface SketchOptions {
  model: ModelChoice;
  /** 2 unless given. */
  dimension?: number;
  norm?: 1 | 2;
  entities: Rows;
  relations: Rows;
  /** The lowest accepted score: −1 for a distance and 1 otherwise, unless given. BoxE and ExpressivE accept by regions. */
  threshold?: number;
  rules?: Rules;
  examples?: number;
}

export interface Sketch {
  facts: (ScoredFact & { accepted: boolean })[];
  /** Checked against the accepted facts. */
  rules: RuleReport[];
}

export function sketchRequest({ model, entities, relations, rules = [], ...options }: SketchOptions): object {
  if (!entities || !relations) invalidOption("A sketch needs vectors for its entities and its relations.");
  const rowsOf = (rows: Rows) =>
    Object.values(rows).map((row) =>
      Float32Array.from(row ?? [], (value) => (typeof value === "number" ? value : Number.NaN)),
    );
  return {
    contender: contenderOf(model),
    entities: Object.keys(entities),
    relations: Object.keys(relations),
    entityRows: rowsOf(entities),
    relationRows: rowsOf(relations),
    rules: ruleTexts(rules),
    options,
  };
}

/** Small sets of true and false facts, each with the models that provably cannot separate them. */
export const hardCases = [
  {
    name: "triangle",
    title: "A triangle without loops",
    text: "beats(rock, scissors), beats(scissors, paper), beats(paper, rock)\n¬beats(rock, rock), ¬beats(scissors, scissors), ¬beats(paper, paper)",
    defeats: ["transe"],
    reason:
      "TransE’s three steps must lead back to the start, so r is too short to reject a loop. RotatE turns by 120°.",
  },
  {
    name: "one-way",
    title: "A one-way edge",
    text: "parentOf(ann, bob), ¬parentOf(bob, ann)",
    defeats: ["distmult"],
    reason: "DistMult gives a fact and its reverse the same score.",
  },
  {
    name: "couple",
    title: "A couple",
    text: "marriedTo(ann, dan), marriedTo(dan, ann), ¬marriedTo(ann, ann), ¬marriedTo(dan, dan)",
    defeats: ["transe"],
    reason: "A step that leads both ways is no longer than the tolerance, so TransE accepts the loops too.",
  },
  {
    name: "one-loop",
    title: "One loop, but not the other",
    text: "likes(ann, ann), likes(ann, bob), ¬likes(bob, bob), ¬likes(bob, ann)",
    defeats: ["transe", "distmult"],
    reason: "TransE gives every loop the score −‖r‖, whoever it belongs to, and DistMult cannot direct the edge.",
  },
] as const;
