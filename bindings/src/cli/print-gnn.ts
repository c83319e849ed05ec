// A network's data and results as text for people.
import type { AttributedGraph, Gnn, GnnEvaluation, GnnRuns, GnnStatus, GraphSplit, MetricName } from "../exports.js";
import { count, describeLabels, table } from "./print.js";

const titles: Record<MetricName, string> = {
  accuracy: "accuracy",
  precision: "precision",
  recall: "recall",
  f1: "F1",
  auc: "AUC",
  averagePrecision: "average precision",
  rmse: "RMSE",
  mae: "MAE",
};
const leakWarning = "LEAKED: the network was shown held-out answers, so these figures are too good.";
const mostClassesShown = 12;

/** An error in a label's own unit may be tiny. */
const figure = (value: number) => (value !== 0 && Math.abs(value) < 0.01 ? value.toPrecision(3) : value.toFixed(3));

export function describeAttributed({ counts, graphs, directed, report }: AttributedGraph): string {
  return [
    `${graphs ? `${count(counts.graphs)} graphs, ` : ""}${count(counts.nodes)} nodes, ${count(counts.edges)} ${directed ? "directed" : "undirected"} edges`,
    ...(report.rowsRead > 0 ? [`${count(report.rowsRead)} rows read, ${count(report.rowsRepeated)} repeated`] : []),
    ...report.notes,
  ].join("\n");
}

function describeSplit({ options, targets, counts, notes }: GraphSplit): string {
  const aims = targets.map(({ name, objective, classes, positive }) => {
    if (objective === "regression") return `${name} (a number)`;
    return `${name} (${objective === "sign" ? "above zero or not; " : ""}${positive === null ? `${classes.length} classes` : `positive: ${positive}`})`;
  });
  const parts = Object.entries(counts).map(([part, { examples }]) => `${count(examples)} ${part}`);
  return [
    `Predicting ${options.task === "link" ? "hidden edges" : `each ${options.target === "isomorphism" ? "pair" : options.task}'s ${aims.join(", ")}`}`,
    `${options.split} ${options.setting} split: ${parts.join(", ")}`,
    ...notes,
  ].join("\n");
}

function describeInputs({ options, graph, inputColumns, split }: Gnn): string {
  const has = (part: string) => options.features === "all" || (options.features ?? "identity").includes(part);
  const inputs = [
    ...(has("given") && graph.counts.features > 0 ? [`${count(graph.counts.features)} features`] : []),
    ...["degree", "identity"].filter((part) => has(part)).map((part) => `the node's ${part}`),
    ...(options.graphSize ? ["the graph's size"] : []),
    ...inputColumns,
  ];
  const isTarget = (name: string) => split.targets.some((target) => target.name === name);
  const unused = graph.columns.filter(
    ({ level, name, role }) => level === "edge" && role === "feature" && !isTarget(name),
  );
  return [
    describeLabels("Inputs", inputs.length > 0 ? inputs : ["the number 1"]),
    ...(unused.length > 0
      ? [
          describeLabels(
            "Edge columns, which cannot be inputs",
            unused.map(({ name }) => name),
          ),
        ]
      : []),
  ].join("\n");
}

export const describeSetUp = (model: Gnn) => `${describeSplit(model.split)}\n${describeInputs(model)}`;

export function describeGnnProgress({ epoch, loss, best }: GnnStatus): string {
  return `epoch ${epoch}${loss === null ? "" : `, loss ${loss.toFixed(4)}`}${best ? `, best on validation at epoch ${best.epoch}` : ""}`;
}

const entriesOf = <Value>(record: Partial<Record<MetricName, Value>>) =>
  Object.entries(record) as [MetricName, Value][];

export function describeGnnEvaluation(valid: GnnEvaluation, test: GnnEvaluation): string {
  const shown = (value: number | null | undefined) => (typeof value === "number" ? figure(value) : "undefined");
  const rows = entriesOf(test.metrics).map(([name, value]) => [titles[name], shown(valid.metrics[name]), shown(value)]);
  const names = entriesOf(test.metrics).map(([name]) => name);
  const rowOf = ({ name: target, metrics }: GnnEvaluation["targets"][number]) => [
    target,
    ...names.map((name) => (name in metrics ? shown(metrics[name]) : "")),
  ];
  const { classes = [], confusion = [] } = test.targets.length === 1 ? (test.targets[0] ?? {}) : {};
  const matrix = [
    ["true \\ predicted", ...classes],
    ...confusion.map((row, i) => [String(classes[i]), ...row.map(count)]),
  ];
  return [
    ...(test.leaked ? [leakWarning] : []),
    table([[test.targets.length > 1 ? "mean over targets" : "", "valid", "test"], ...rows]),
    ...(test.targets.length > 1
      ? ["", table([["test", ...names.map((name) => titles[name])], ...test.targets.map(rowOf)])]
      : []),
    ...entriesOf(test.undefined).map(([name, reason]) => `Test ${titles[name]} is undefined: ${reason}`),
    ...(classes.length > 0 && classes.length <= mostClassesShown && test.examples > 0 ? ["", table(matrix)] : []),
  ].join("\n");
}

export function describeRuns({ runs, leaked, valid, test }: GnnRuns): string {
  const shown = (spread: GnnRuns["test"][MetricName]) => {
    if (!spread) return "undefined";
    const deviation = spread.deviation === null ? "" : ` ± ${figure(spread.deviation)}`;
    return `${figure(spread.mean)}${deviation}${spread.runs < runs.length ? ` (defined in ${spread.runs})` : ""}`;
  };
  return [
    ...(leaked ? [leakWarning] : []),
    `Mean ± standard deviation over ${runs.length} runs`,
    table([
      ["", "valid", "test"],
      ...entriesOf(test).map(([name, spread]) => [titles[name], shown(valid[name]), shown(spread)]),
    ]),
  ].join("\n");
}
