// Which tasks, targets and heads go with a graph, and which choices outlive a change.
import { type AttributedGraph, type GnnOptions, type Level, type OptionSpec, optionSpecs } from "triplelab";
import { type Value, withChoice } from "../options.js";

export type Task = NonNullable<GnnOptions["task"]>;
export type OptionName = keyof GnnOptions;

export const gnnSpecs: readonly OptionSpec[] = [...optionSpecs.network, ...optionSpecs.task];

export const levelOf = (task: Task): Level => (task === "link" ? "edge" : task);

const heads: Record<Level, string[]> = {
  node: ["linear", "none"],
  edge: ["concat", "dot", "bilinear"],
  graph: ["mean", "max", "sum", "diffpool"],
};
const computedTargets: Record<Level, string[]> = { node: ["clustering", "pagerank"], edge: [], graph: ["isomorphism"] };

const columnsAt = (graph: AttributedGraph, task: Task) => graph.columns.filter(({ level }) => level === levelOf(task));

function targetsOf(graph: AttributedGraph, task: Task): string[] {
  const columns = columnsAt(graph, task).filter(({ role }) => role !== "split");
  return [...new Set([...columns.map(({ name }) => name), ...computedTargets[levelOf(task)]])];
}

export function tasksOf(graph: AttributedGraph): Task[] {
  const possible = { node: true, edge: targetsOf(graph, "edge").length > 0, link: true, graph: Boolean(graph.graphs) };
  return (Object.keys(possible) as Task[]).filter((task) => possible[task]);
}

/** The option as the engine declares it, with only the choices that suit this graph and task. */
export function specFor(name: OptionName, graph: AttributedGraph, { task = "node", target }: GnnOptions): OptionSpec {
  const spec = gnnSpecs.find((one) => one.name === name) as OptionSpec;
  const hasOwnSplit = columnsAt(graph, task).some(({ role }) => role === "split") && target !== "isomorphism";
  const suited: Partial<Record<OptionName, string[]>> = {
    task: tasksOf(graph),
    target: [...new Set([...targetsOf(graph, task), ...(target ? [target] : [])])],
    head: heads[levelOf(task)],
    split: spec.choices?.filter((method) => method !== "fixed" || hasOwnSplit),
    setting: task === "graph" ? ["inductive"] : spec.choices,
  };
  return suited[name] ? { ...spec, type: "choice", choices: suited[name] } : spec;
}

/** Names a target where the data has no label that the engine would take. */
export function withTarget(graph: AttributedGraph, chosen: GnnOptions): GnnOptions {
  const { task, target } = chosen;
  if (!task || task === "link" || target || columnsAt(graph, task).some(({ role }) => role === "label")) return chosen;
  return { ...chosen, target: targetsOf(graph, task)[0] };
}

// The option tables do not know of these ties.
const outdatedBy: Partial<Record<OptionName, OptionName[]>> = {
  target: ["objective", "positive", "features", "ignore", "edgeType", "stratified"],
  setting: ["stratified", "features", "ignore"],
  objective: ["positive"],
  dimension: ["attentionHeads"],
  folds: ["fold"],
};

/** The choices after one changes. A new task keeps only the shape of the network. */
export function afterChoosing(chosen: GnnOptions, name: OptionName, value: Value): GnnOptions {
  const set = (options: GnnOptions, key: string, given?: Value) => withChoice(options, key, given, gnnSpecs);
  if (name === "task") {
    const { layer, layers, dimension, seed } = chosen;
    return set({ layer: layer === "lookup" ? undefined : layer, layers, dimension, seed }, name, value);
  }
  const outdated = [...(outdatedBy[name] ?? [])];
  if (name === "target" && chosen.head === "dot") outdated.push("head");
  if (value === "isomorphism" && chosen.split === "fixed") outdated.push("split");
  return outdated.reduce((options, key) => set(options, key), set(chosen, name, value));
}
