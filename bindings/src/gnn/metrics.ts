import { invalidOption, requireKnownKeys } from "../errors.js";
import type { Resource } from "../resource.js";
import type { MetricReport } from "./results.js";

/** Scores for two classes; predicted classes; or predicted numbers. */
export type Outcomes =
  | { labels: ArrayLike<number | boolean>; scores: ArrayLike<number>; threshold?: number }
  | { labels: ArrayLike<string | number | boolean>; predicted: ArrayLike<string | number | boolean> }
  | { targets: ArrayLike<number>; predicted: ArrayLike<number> };

function listOf(outcomes: object, key: string): unknown[] {
  const given = Object(outcomes)[key];
  return Array.isArray(given) || ArrayBuffer.isView(given)
    ? Array.from(given as unknown[])
    : invalidOption(`Expected an array as the ${key}.`);
}

function classNameOf(value: unknown): string {
  if (typeof value === "string" || typeof value === "boolean" || Number.isInteger(value)) return String(value);
  return invalidOption(`${value} is no class. Give probabilities as "scores", and numbers to predict as "targets".`);
}

export async function metricsOf(lab: Resource, outcomes: Outcomes): Promise<MetricReport> {
  const has = (key: string) => key in Object(outcomes);
  const numbers = (key: string) =>
    Float64Array.from(listOf(outcomes, key), (one) =>
      typeof one === "number" || typeof one === "boolean" ? Number(one) : Number.NaN,
    );
  if (has("scores")) {
    requireKnownKeys(outcomes, ["labels", "scores", "threshold"], "scored outcomes");
    const options = { threshold: Object(outcomes).threshold };
    return lab.call("binaryMetrics", { labels: numbers("labels"), scores: numbers("scores"), options });
  }
  requireKnownKeys(outcomes, [has("targets") ? "targets" : "labels", "predicted"], "outcomes without scores");
  if (has("targets"))
    return lab.call("regressionMetrics", { targets: numbers("targets"), predicted: numbers("predicted") });
  const names = (key: string) => listOf(outcomes, key).map(classNameOf);
  return lab.call("classMetrics", { labels: names("labels"), predicted: names("predicted") });
}
