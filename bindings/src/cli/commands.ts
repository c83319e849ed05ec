import type { EmbeddingOptions, KnowledgeGraph, Lab, RankingOptions, TrainingStatus } from "../exports.js";
import {
  describeEvaluation,
  describeGraph,
  describeLabels,
  describeProgress,
  describeRun,
  printable,
} from "./print.js";

/** A command's result, for scripts and for people. */
export interface Output {
  json: object;
  text: string;
}

export interface Loaded {
  lab: Lab;
  graph: KnowledgeGraph;
  seconds: number;
}

export async function timed<T>(work: () => Promise<T>): Promise<[result: T, seconds: number]> {
  const start = performance.now();
  return [await work(), (performance.now() - start) / 1000];
}

export function inspect({ graph }: Loaded): Output {
  const { entities, relations, counts, report } = graph;
  const { facts, ...parts } = counts;
  return {
    json: { entities, relations, facts, parts, report },
    text: [describeGraph(graph), describeLabels("Relations", relations), describeLabels("Entities", entities)].join(
      "\n",
    ),
  };
}

function progressPrinter(): (status: TrainingStatus) => void {
  let printedAt = performance.now();
  return (status) => {
    if (performance.now() - printedAt < 2000) return;
    printedAt = performance.now();
    console.error(describeProgress(status));
  };
}

export async function train(
  { lab, graph, seconds: load }: Loaded,
  options: EmbeddingOptions,
  ranking: RankingOptions,
): Promise<Output> {
  const hasTest = graph.counts.test > 0;
  // A mistake in the ranking options should not cost a whole run.
  await graph.baseline(hasTest ? "test" : "train", ranking);
  const [{ model, status }, train] = await timed(async () => {
    const model = await lab.embedding(graph, options);
    console.error(printable(describeGraph(graph)));
    return { model, status: await model.train({ onProgress: progressPrinter() }) };
  });
  const [result, evaluate] = await timed(async () => (hasTest ? model.evaluate("test", ranking) : null));
  const metrics = result && {
    mr: result.mr,
    mrr: result.mrr,
    hits1: result.hits1,
    hits3: result.hits3,
    hits10: result.hits10,
  };
  return {
    json: {
      metrics,
      seconds: { load, train, evaluate },
      engine: lab.engine,
      options: model.options,
      training: status,
      evaluation: result,
      report: graph.report,
    },
    text: [
      `Trained ${model.options.model} in ${train.toFixed(2)} s for ${describeRun(status)}`,
      result ? describeEvaluation(result) : "There are no test facts to rank.",
    ].join("\n"),
  };
}
