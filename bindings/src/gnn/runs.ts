// Trains over seeds and folds, and gives each metric's mean and spread.
import type { Spread } from "../comparison.js";
import type { CallControls } from "../connection.js";
import { invalidOption, TriplelabError } from "../errors.js";
import type { Resource } from "../resource.js";
import type { AttributedGraph } from "./attributed-graph.js";
import { createGnn, type Gnn, type GnnOptions } from "./network.js";
import type { Figures, MetricName } from "./results.js";

export interface RunsOptions extends GnnOptions, CallControls<{ runsDone: number; runs: number }> {
  /** How many seeds, counting from `seed`. Each draws its own split, unless `splitSeed` is given. */
  repeats?: number;
}

export interface GnnRun {
  seed: number;
  fold: number | null;
  epochs: number;
  bestEpoch: number | null;
  valid: Figures;
  test: Figures;
}

/** Over the runs where the metric is defined, which `runs` counts; null if there are none. */
export type MetricSpreads = Partial<Record<MetricName, (Spread & { runs: number }) | null>>;

export interface GnnRuns {
  /** Of the first run, with the defaults filled in. */
  options: GnnOptions;
  leaked: boolean;
  runs: GnnRun[];
  valid: MetricSpreads;
  test: MetricSpreads;
}

const maxRuns = 10_000;

async function runOnce(model: Gnn, signal: AbortSignal | undefined): Promise<GnnRun> {
  const { epoch, best } = await model.train({ signal });
  const figuresOf = async (part: "valid" | "test") => {
    const evaluation = await model.evaluate(part, { signal });
    return { metrics: evaluation.metrics, undefined: evaluation.undefined };
  };
  return {
    seed: Number(model.options.seed),
    fold: model.split.options.fold ?? null,
    epochs: epoch,
    bestEpoch: best?.epoch ?? null,
    valid: await figuresOf("valid"),
    test: await figuresOf("test"),
  };
}

async function spreadsOf(lab: Resource, all: Figures[]): Promise<MetricSpreads> {
  const spreads: MetricSpreads = {};
  for (const name of new Set(all.flatMap(({ metrics }) => Object.keys(metrics) as MetricName[]))) {
    const values = Float64Array.from(all.flatMap(({ metrics }) => metrics[name] ?? []));
    spreads[name] =
      values.length === 0 ? null : { ...(await lab.call<Spread>("spread", { values })), runs: values.length };
  }
  return spreads;
}

export async function repeatGnn(lab: Resource, graph: AttributedGraph, given: RunsOptions): Promise<GnnRuns> {
  const { repeats = 1, signal, onProgress, ...options } = given;
  if (!Number.isInteger(repeats) || repeats < 1)
    invalidOption(`Option "repeats" must be a whole number from 1, not ${repeats}.`);
  const first = await createGnn(lab, graph, options);
  const settled = { ...first.split.options, ...first.options };
  first.dispose();
  // Each split reads the objective from its own training labels, but a mean needs one for all runs.
  const objectivesOf = ({ split }: Gnn) => split.targets.map(({ objective }) => objective);
  const objectives = objectivesOf(first);
  if (settled.task !== "link" && new Set(objectives).size === 1) options.objective = objectives[0];
  const everyFold = settled.split === "k-fold" && options.fold === undefined;
  const folds = everyFold ? Number(settled.folds) : 1;
  const count = repeats * folds;
  if (count > maxRuns) throw new TriplelabError("too-large", `That makes ${count} runs; the limit is ${maxRuns}.`);

  const runs: GnnRun[] = [];
  for (let run = 0; run < count; run++) {
    const seed = Number(settled.seed) + Math.floor(run / folds);
    const model = await createGnn(lab, graph, { ...options, seed, ...(everyFold && { fold: (run % folds) + 1 }) });
    if (String(objectivesOf(model)) !== String(objectives)) {
      model.dispose();
      invalidOption(
        'A target looks like classes in one split and like numbers in another. Run it alone, with "objective".',
      );
    }
    runs.push(await runOnce(model, signal).finally(() => model.dispose()));
    onProgress?.({ runsDone: runs.length, runs: count });
  }
  const over = (part: "valid" | "test") =>
    spreadsOf(
      lab,
      runs.map((run) => run[part]),
    );
  return {
    options: settled,
    leaked: settled.leak === true,
    runs,
    valid: await over("valid"),
    test: await over("test"),
  };
}
