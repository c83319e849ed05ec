import {
  type BatchView,
  createLab,
  type DownloadProgress,
  type Embedding,
  type EmbeddingOptions,
  type EpochRecord,
  type Evaluation,
  type KnowledgeGraph,
  type Lab,
  type Projection,
  type TrainingStatus,
  TriplelabError,
} from "triplelab";
import type { Source } from "./sources.js";

/** What the page shows of a model at one moment. */
export interface Frame {
  status: TrainingStatus;
  history: EpochRecord[];
  projection: Projection;
  batch: BatchView;
}

interface Choice {
  source: Source;
  /** The options that the user set, or all those of a saved model. */
  chosen: EmbeddingOptions;
  isSaved?: boolean;
}

export type Activity = "loading" | "ready" | "playing" | "ranking" | "diverged";

// Small graphs train faster than anyone can watch, so each frame stays on screen for a moment.
const frameMs = 35;
const batchReadingMs = 700;
// Up to this size, every step can be drawn.
const isSmall = (graph: KnowledgeGraph) => graph.entities.length <= 3000;

/** Most of the movement happens early, so the first epochs play in slow motion. */
function stepsInFrame(graph: KnowledgeGraph, { step, stepsPerEpoch }: TrainingStatus): number {
  const toEndOfEpoch = stepsPerEpoch - (step % stepsPerEpoch);
  return isSmall(graph) ? Math.min(toEndOfEpoch, 1 + Math.floor(step / 20)) : toEndOfEpoch;
}

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** One graph and one model, with play, pause, step and reset. It calls `onChange` whenever there is news. */
export class Experiment {
  /** What the user asked for last. If it cannot be had, this goes back to what is open. */
  wanted: Choice;
  lab: Lab | undefined;
  graph: KnowledgeGraph | undefined;
  /** The validation MRR to beat, if the graph has validation facts. */
  baseline: Evaluation | undefined;
  model: Embedding | undefined;
  frame: Frame | undefined;
  /** Of the present parameters only. */
  test: Evaluation | undefined;
  activity: Activity = "loading";
  download: DownloadProgress | undefined;
  problem: string | undefined;

  #opened: Choice | undefined;
  #running = new AbortController();
  #queue = Promise.resolve();
  #batchShownAt = 0;

  constructor(
    first: Choice,
    private readonly onChange: () => void,
  ) {
    this.wanted = first;
    this.reset();
  }

  /** Where the open graph came from. */
  get source(): Source | undefined {
    return this.#opened?.source;
  }

  /** The user's options that are worth taking to another graph or model. */
  get portableOptions(): EmbeddingOptions {
    const { chosen, isSaved } = this.wanted;
    return isSaved ? { model: chosen.model, score: chosen.score } : chosen;
  }

  /** If the graph or the model cannot be made, the present ones stay. */
  open(source: Source, chosen = this.portableOptions): void {
    this.#open({ source, chosen });
  }

  reset(): void {
    this.#open(this.wanted);
  }

  #open(choice: Choice): void {
    this.wanted = choice;
    this.#interrupt("loading", async (signal) => {
      signal.throwIfAborted();
      this.lab ??= await createLab({ dataUrl: import.meta.env.DATA_URL });
      const kept = choice.source === this.source ? this.graph : undefined;
      const loaded = kept ?? (await this.#load(this.lab, choice.source, signal));
      const [graph, saved] = "graph" in loaded ? [loaded.graph, loaded] : [loaded, undefined];
      let model = saved;
      try {
        model ??= await this.lab.embedding(graph, choice.chosen);
        const baseline = kept || graph.counts.valid === 0 ? kept && this.baseline : await graph.baseline("valid");
        const frame = await this.#read(model, undefined);
        this.model?.dispose();
        if (!kept) this.graph?.dispose();
        Object.assign(this, { graph, baseline, model, frame, test: undefined });
        this.#opened = saved ? { ...choice, chosen: saved.options, isSaved: true } : choice;
      } finally {
        if (model !== this.model) model?.dispose();
        if (graph !== this.graph) graph.dispose();
      }
    });
  }

  #load(lab: Lab, source: Source, signal: AbortSignal) {
    const show = (download: DownloadProgress | undefined) => {
      this.download = download;
      this.onChange();
    };
    return source.load(lab, { signal, onProgress: show }).finally(() => show(undefined));
  }

  /** Gives up a load that is under way. */
  cancel(): void {
    this.#interrupt("ready", async () => {});
  }

  /** For work that leaves the model as it is, and whose failure should show. */
  attempt(work: (model: Embedding) => Promise<void>): void {
    if (!this.model) return;
    work(this.model).catch((error: Error) => {
      this.problem = error.message;
      this.onChange();
    });
  }

  /** Stops by itself when the model's run ends. Played again after that, it goes on until paused. */
  play(): void {
    this.#withModel("playing", async (model, signal) => {
      let status = await model.status();
      const stopsByItself = !status.finished;
      const onProgress = (progress: TrainingStatus) => this.#show({ status: progress });
      this.test = undefined;
      do {
        const shown = sleep(frameMs);
        status = await model.train({ steps: stepsInFrame(model.graph, status), signal, onProgress });
        this.#show(await this.#read(model, this.frame, performance.now() - this.#batchShownAt < batchReadingMs));
        await shown;
      } while (!(stopsByItself && status.finished));
      await model.train({ signal });
      await this.#rank(model, signal);
    });
  }

  pause(): void {
    this.#withModel("ready", (model) => this.#refresh(model));
  }

  step(): void {
    this.#withModel("ready", async (model) => {
      await model.train({ steps: 1 });
      this.test = undefined;
      await this.#refresh(model);
    });
  }

  rankTestFacts(): void {
    this.#withModel("ranking", (model, signal) => this.#rank(model, signal));
  }

  async #rank(model: Embedding, signal: AbortSignal): Promise<void> {
    this.activity = "ranking";
    await this.#refresh(model);
    if (model.graph.counts.test > 0) this.test = await model.evaluate("test", { signal });
  }

  async #refresh(model: Embedding): Promise<void> {
    this.#show(await this.#read(model, this.frame));
  }

  async #read(model: Embedding, last: Frame | undefined, keepBatch = false): Promise<Frame> {
    // The last record may have been waiting for its validation.
    const settled = last?.history.slice(0, -1) ?? [];
    const [status, newer, projection, batch] = await Promise.all([
      model.status(),
      model.history({ afterEpoch: settled.length }),
      model.project({ alignWith: last?.projection }),
      last && keepBatch ? last.batch : model.nextBatch({ maxExamples: 6, maxNegatives: 4 }),
    ]);
    if (!keepBatch) this.#batchShownAt = performance.now();
    return { status, history: settled.concat(newer), projection, batch };
  }

  #show(news: Partial<Frame>): void {
    if (this.frame) this.frame = { ...this.frame, ...news };
    this.onChange();
  }

  #withModel(activity: Activity, work: (model: Embedding, signal: AbortSignal) => Promise<void>): void {
    if (this.activity === "loading" || this.activity === "diverged") return;
    this.#interrupt(activity, async (signal) => this.model && work(this.model, signal));
  }

  /** Ends what is running, and then does `work`. One thing at a time touches the model. */
  #interrupt(activity: Activity, work: (signal: AbortSignal) => Promise<unknown>): void {
    this.#running.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.activity = activity;
    this.problem = undefined;
    this.onChange();
    this.#queue = this.#queue.then(async () => {
      const failure = await work(signal).then(
        () => undefined,
        (error: Error) => error,
      );
      if (signal.aborted) return;
      const code = failure instanceof TriplelabError ? failure.code : undefined;
      this.activity = code === "diverged" ? "diverged" : "ready";
      this.problem = failure?.message;
      this.wanted = this.#opened ?? this.wanted;
      if (code === "engine") this.#forgetEngine();
      this.onChange();
    });
  }

  #forgetEngine(): void {
    this.lab?.dispose();
    Object.assign(this, { lab: undefined, graph: undefined, model: undefined, frame: undefined, test: undefined });
  }
}
