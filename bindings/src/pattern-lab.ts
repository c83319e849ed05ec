import { models, type PatternOptions, patterns } from "../generated/options.js";
import type { CallControls } from "./connection.js";
import { invalidOption } from "./errors.js";
import type { KnowledgeGraph } from "./knowledge-graph.js";
import type { ModelName, PatternCell } from "./pattern-results.js";
import type { Resource } from "./resource.js";
import { type PatternName, type Rules, ruleTexts } from "./rules.js";

/** A built-in model's name, or a score that you type. */
export type ModelChoice = ModelName | { score: string };

/** A pattern, or rules. Without a graph, each seed generates one. With a graph, its own rules are the default. */
export interface Subject {
  pattern?: PatternName;
  rules?: Rules;
  graph?: KnowledgeGraph;
}

export interface ToyGraphOptions extends Subject, Pick<PatternOptions, "seed" | "tangled"> {
  /** One of the graphs in which the rule is false. "twin" is the name for a rule that forbids. */
  control?: "shuffled" | "moved" | "twin";
}

export interface TrialOptions extends Subject, Omit<PatternOptions, "seeds"> {
  model: ModelChoice;
  /** Which of the rules, counting from 0. */
  rule?: number;
  signal?: AbortSignal;
}

export interface TableOptions
  extends Omit<Subject, "pattern">,
    PatternOptions,
    CallControls<{ cell: PatternCell; done: number; cells: number }> {
  /** All twelve unless given. */
  models?: readonly ModelChoice[];
  /** All seven, unless these or rules are given. */
  patterns?: readonly PatternName[];
}

export function contenderOf(model: ModelChoice): object {
  if (typeof model === "string") return { model };
  return typeof model?.score === "string"
    ? { score: model.score }
    : invalidOption('Expected the name of a model, or { score: "…" }.');
}

export function subjectRequest(lab: Resource, { pattern, rules, graph }: Subject): object {
  if (pattern !== undefined && (rules !== undefined || graph))
    invalidOption("Give either a pattern, or rules with or without a graph.");
  return { pattern, ...(graph && lab.addressOf(graph)), rules: ruleTexts(rules ?? graph?.rules ?? []) };
}

export async function patternTable(lab: Resource, given: TableOptions): Promise<{ cells: PatternCell[] }> {
  const {
    models: rows = models.map(({ name }) => name),
    patterns: names,
    rules,
    graph,
    signal,
    onProgress,
    ...options
  } = given;
  if (!Array.isArray(rows) || !Array.isArray(names ?? []))
    invalidOption("Expected lists as the models and the patterns.");
  const own = subjectRequest(lab, { rules, graph });
  const columns =
    names || !(graph || rules !== undefined)
      ? (names ?? patterns.map(({ name }) => name)).map((pattern) => subjectRequest(lab, { pattern, rules, graph }))
      : (await lab.call<string[]>("readRules", own)).map((_, rule) => ({ ...own, which: { rule } }));
  if (columns.length === 0 || rows.length === 0) invalidOption("An experiment needs a model, and a pattern or a rule.");
  const requests = rows.flatMap((model) =>
    columns.map((column) => ({ ...column, contender: contenderOf(model), options })),
  );

  // A mistake in any row or column should show before the first cell runs.
  for (const request of requests.filter((_, i) => i < columns.length || i % columns.length === 0))
    await lab.call("vetQuestion", request, { signal });
  const cells: PatternCell[] = [];
  for (const request of requests) {
    const cell = await lab.call<PatternCell>("patternCell", request, { signal });
    cells.push(cell);
    onProgress?.({ cell, done: cells.length, cells: requests.length });
  }
  return { cells };
}
