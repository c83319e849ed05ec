import type { EmbeddingOptions } from "../generated/options.js";
import type { CallControls } from "./connection.js";
import type { Embedding } from "./embedding.js";
import { invalidOption, isTriplelabError, requireKnownKeys, TriplelabError } from "./errors.js";
import type { KnowledgeGraph } from "./knowledge-graph.js";
import type { Resource } from "./resource.js";
import type { Metrics } from "./results.js";

const metricNames = ["mr", "mrr", "hits1", "hits3", "hits10"] as const;
const maxRuns = 10_000;

type RankMetrics = Pick<Metrics, (typeof metricNames)[number]>;
type HeldOut = "valid" | "test";

export interface Spread {
  mean: number;
  /** The sample's standard deviation; null for one run. */
  deviation: number | null;
  min: number;
  max: number;
}

export interface CompareOptions extends CallControls<{ runsDone: number; runs: number }> {
  /** The options of each contender; the defaults alone unless given. */
  settings?: readonly EmbeddingOptions[];
  /** How many seeds, counting from 1, or a list of them; 3 unless given. */
  seeds?: number | readonly number[];
}

/** A part's metrics are null if the graph lacks that part, or if training diverged. */
export interface Run extends Record<HeldOut, RankMetrics | null> {
  seed: number;
  epochs: number;
  seconds: number;
  diverged: boolean;
}

/** A part's spreads are null if any run's metrics are, since the mean of the others would flatter the settings. */
export interface Contender extends Record<HeldOut, Record<keyof RankMetrics, Spread> | null> {
  settings: EmbeddingOptions;
  runs: Run[];
}

export interface Comparison {
  contenders: Contender[];
  /** The index of the contender with the highest mean validation MRR. The test facts have no say. */
  best: number | null;
}

async function runOnce(model: Embedding, signal: AbortSignal | undefined): Promise<Run> {
  const start = performance.now();
  const diverged = await model.train({ signal }).then(
    () => false,
    (error) => (isTriplelabError(error) && error.code === "diverged") || Promise.reject(error),
  );
  const seconds = (performance.now() - start) / 1000;
  const metricsOf = async (part: HeldOut) => {
    if (diverged || model.graph.counts[part] === 0) return null;
    const { mr, mrr, hits1, hits3, hits10 } = await model.evaluate(part, { signal });
    return { mr, mrr, hits1, hits3, hits10 };
  };
  const { epoch: epochs } = await model.status();
  return {
    seed: Number(model.options.seed),
    epochs,
    seconds,
    diverged,
    valid: await metricsOf("valid"),
    test: await metricsOf("test"),
  };
}

async function spreadsOf(lab: Resource, runs: Run[], part: HeldOut): Promise<Contender[HeldOut]> {
  if (runs.some((run) => !run[part])) return null;
  const spreadOf = (name: keyof RankMetrics) =>
    lab.call<Spread>("spread", { values: Float64Array.from(runs, (run) => Number(run[part]?.[name])) });
  return Object.fromEntries(await Promise.all(metricNames.map(async (name) => [name, await spreadOf(name)])));
}

export async function compare(
  lab: Resource,
  graph: KnowledgeGraph,
  makeModel: (options: EmbeddingOptions) => Promise<Embedding>,
  options: CompareOptions,
): Promise<Comparison> {
  requireKnownKeys(options, ["settings", "seeds", "signal", "onProgress"], "a comparison's options");
  const { settings = [{}], seeds: wanted = 3, signal, onProgress } = options;
  if (!Array.isArray(settings) || settings.length === 0)
    invalidOption("Expected a list of at least one set of options as the settings.");
  if (settings.some((one) => Object(one).seed !== undefined))
    invalidOption('A comparison takes its seeds from "seeds", not from the settings.');
  const seedCount = Array.isArray(wanted) ? new Set(wanted).size : Number(wanted);
  if (!Number.isInteger(seedCount) || seedCount < 1 || (Array.isArray(wanted) && seedCount < wanted.length)) {
    invalidOption(`Option "seeds" must be a whole number from 1, or a list of different seeds, not ${wanted}.`);
  }
  const runs = settings.length * seedCount;
  if (runs > maxRuns)
    throw new TriplelabError("too-large", `This comparison takes ${runs} runs; the limit is ${maxRuns}.`);
  const seeds: number[] = Array.isArray(wanted) ? wanted : Array.from({ length: seedCount }, (_, i) => i + 1);
  // A mistake should not come to light only after hours: these fail on a graph with nothing held out, and on bad options.
  await graph.baseline(graph.counts.valid > 0 ? "valid" : "test");
  for (const one of settings) (await makeModel({ ...one, seed: seeds[0] })).dispose();

  const contenders: Contender[] = [];
  for (const one of settings) {
    const done: Run[] = [];
    for (const seed of seeds) {
      const model = await makeModel({ ...one, seed });
      done.push(await runOnce(model, signal).finally(() => model.dispose()));
      onProgress?.({ runsDone: contenders.length * seedCount + done.length, runs });
    }
    contenders.push({
      settings: one,
      runs: done,
      valid: await spreadsOf(lab, done, "valid"),
      test: await spreadsOf(lab, done, "test"),
    });
  }
  const merits = contenders.map(({ valid }) => valid?.mrr.mean ?? 0);
  return { contenders, best: Math.max(...merits) > 0 ? merits.indexOf(Math.max(...merits)) : null };
}
