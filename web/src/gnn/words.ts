// The section's names for the engine's options and figures.
import { html, nothing } from "lit";
import type { Figures, GnnPrediction, GraphSplit, MetricName } from "triplelab";
import { share } from "../format.js";
import type { OptionName } from "./choices.js";
import type { Label } from "./colouring.js";

export const choiceTitles: Partial<Record<OptionName, Record<string, string>>> = {
  task: { node: "Node labels", edge: "Edge labels", link: "Hidden edges", graph: "Graph labels" },
  layer: { gcn: "GCN", sage: "GraphSAGE", gat: "GAT", gin: "GIN", rgcn: "R-GCN", mlp: "MLP", lookup: "Lookup table" },
  head: {
    linear: "Linear",
    none: "None",
    concat: "Concatenation",
    dot: "Dot product",
    bilinear: "Bilinear",
    mean: "Mean pooling",
    max: "Max pooling",
    sum: "Sum pooling",
    diffpool: "DiffPool",
  },
  features: {
    given: "Its features",
    degree: "Its degree",
    constant: "The number 1",
    identity: "Its identity",
    "given-degree": "Features and degree",
    all: "Features, degree and identity",
    "degree-identity": "Degree and identity",
  },
  split: { random: "Random", fixed: "The data's own", "k-fold": "k-fold" },
  setting: { transductive: "Transductive", inductive: "Inductive" },
  select: { metric: "Validation metric", loss: "Validation loss" },
};

export const metricTitles: Record<MetricName, string> = {
  accuracy: "Accuracy",
  precision: "Precision",
  recall: "Recall",
  f1: "F1",
  auc: "ROC AUC",
  averagePrecision: "Avg. precision",
  rmse: "RMSE",
  mae: "MAE",
};

/** For the middle of a sentence. */
export const metricWord = (name: MetricName) => (name === "accuracy" ? name : metricTitles[name]);

export const stageTitles = [
  ["train", "Train"],
  ["valid", "Validate"],
  ["test", "Test"],
] as const;
export const partWords = { train: "training", valid: "validation", test: "test" };

/** Three significant digits, whatever the size. */
export function value(number: number): string {
  const size = Math.abs(number);
  const text =
    size !== 0 && (size < 0.001 || size >= 1e6)
      ? number.toExponential(2)
      : size >= 100
        ? number.toFixed(0)
        : number.toPrecision(3);
  return (size === 0 ? "0" : text).replaceAll("-", "−");
}

export function figure(number: number | null | undefined): string {
  if (number == null) return "undefined";
  return number >= 1000 ? value(number) : share(number);
}

export const metricsIn = ({ metrics }: Pick<Figures, "metrics">) => Object.keys(metrics) as MetricName[];

/** A graph or a pair of graphs. A bare number would read as a label. */
export const graphTitle = (graphs: readonly string[]) =>
  graphs.map((graph) => (/^\d+$/.test(graph) ? `graph ${graph}` : graph)).join(" and ");

export const labelText = (label: Label) => (typeof label === "number" ? value(label) : (label ?? "unknown"));

/** Only a class can be simply wrong. */
export const isWrong = (one: GnnPrediction | undefined) =>
  typeof one?.label === "string" && one.label !== one.predicted;

export const verdictOf = (one: GnnPrediction | undefined) =>
  one ? `: ${labelText(one.label)}, predicted ${labelText(one.predicted)}` : "";

export const leakTag = (leaked: boolean | undefined) =>
  leaked
    ? html`<span class="tag bad leaked" title="The split leaks on purpose, so do not trust this result.">leaked</span>`
    : nothing;

/** Of the metrics that can head a page, only accuracy depends on the threshold. */
export const atThreshold = ({ mainMetric, targets }: GraphSplit, threshold: number) =>
  mainMetric === "accuracy" && targets.some(({ positive }) => positive !== null) ? ` at threshold ${threshold}` : "";

export function exampleNoun({ task, target }: { task?: string; target?: string }): [one: string, many: string] {
  if (task === "graph") return target === "isomorphism" ? ["pair", "pairs"] : ["graph", "graphs"];
  return task === "node" ? ["node", "nodes"] : ["edge", "edges"];
}
