// Rules on their way to the engine, and what comes back.
import type { patterns } from "../generated/options.js";
import { invalidOption } from "./errors.js";
import type { RuleText } from "./protocol.js";
import type { Fact, Part } from "./results.js";

export type PatternName = (typeof patterns)[number]["name"];

/** A text with a rule on each line, or a list of them. */
export type Rules = string | readonly string[];

export function ruleTexts(rules: Rules): RuleText[] {
  const lines: unknown[] = [rules].flat();
  if (!lines.every((line) => typeof line === "string"))
    invalidOption("Expected a string or a list of strings as the rules.");
  return [{ text: lines.join("\n"), line: 1, column: 1 }];
}

/** An assignment under which a rule's premise holds and its conclusion does not. */
export interface Counterexample<F extends Fact = Fact> {
  /** Adding a fact would mend a missing conclusion, but not a contradiction. */
  kind: "missing" | "contradiction";
  bindings: Record<string, string>;
  premises: F[];
  /** Facts that the graph has and the conclusion rules out. */
  forbidden: F[];
  /** Facts of which the conclusion wants one. In a contradiction, they are stated to be false. */
  wanted: F[];
}

/** The counts are of assignments to the rule's variables. */
export interface RuleReport {
  rule: string;
  use: "derives" | "forbids" | "check-only";
  /** Why it is check-only. */
  reason: string | null;
  /** The premise holds. */
  instances: number;
  /** The conclusion holds too. */
  support: number;
  /** Null without instances. */
  confidence: number | null;
  missing: number;
  contradictions: number;
  counterexamples: Counterexample[];
}

/** `step` is its index among the derived facts, or null if the graph states it. */
export interface ProvedFact extends Fact {
  step: number | null;
}

export interface DerivedFact extends Fact {
  /** The part of the graph that lists it without its having been read, such as "test" or "false". */
  part: Part | null;
  rule: string;
  premises: ProvedFact[];
}

export interface Closure {
  derivedCount: number;
  /** The first of them. Each comes after its premises. */
  derived: DerivedFact[];
  contradictionCount: number;
  contradictions: (Counterexample<ProvedFact> & { rule: string })[];
  /** The rules that have no closure, and so took no part. */
  checkOnly: { rule: string; reason: string }[];
}

export interface QueryResult {
  query: string;
  variables: string[];
  count: number;
  /** Each with one set of facts that bears it out. */
  answers: { bindings: Record<string, string>; facts: Fact[] }[];
}

export interface MinedRule extends Pick<RuleReport, "rule" | "instances" | "support"> {
  pattern: PatternName;
  relations: string[];
  confidence: number;
}

export interface MinedRules {
  rules: MinedRule[];
  /** Listed or not. */
  found: Record<PatternName, number>;
}
