import {
  type BatchView,
  createLab,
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

/** What the page shows of a model at one moment. */
export interface Frame {
  status: TrainingStatus;
  history: EpochRecord[];
  projection: Projection;
  batch: BatchView;
}

interface Choice {
  dataset: string;
  /** The options that the user set. */
  chosen: EmbeddingOptions;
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
  wanted: Choice = { dataset: "", chosen: {} };
  lab: Lab | undefined;
  graph: KnowledgeGraph | undefined;
  /** The validation MRR to beat. */
  baseline: Evaluation | undefined;
  model: Embedding | undefined;
  frame: Frame | undefined;
  /** Of the present parameters only. */
  test: Evaluation | undefined;
  activity: Activity = "loading";
  problem: string | undefined;

  #opened: Choice | undefined;
  #running = new AbortController();
  #queue = Promise.resolve();
  #batchShownAt = 0;

  constructor(private readonly onChange: () => void) {}

  /** The data set that is open. */
  get dataset(): string {
    return this.#opened?.dataset ?? "";
  }

  /** If the graph or the model cannot be made, the present ones stay. */
  open(dataset: string, chosen: EmbeddingOptions): void {
    this.wanted = { dataset, chosen };
    this.#interrupt("loading", async (signal) => {
      signal.throwIfAborted();
      this.lab ??= await createLab({ dataUrl: import.meta.env.DATA_URL });
      const kept = dataset === this.dataset ? this.graph : undefined;
      const graph = kept ?? (await this.lab.knowledgeGraph({ dataset, signal }));
      try {
        const model = await this.lab.embedding(graph, chosen);
        const [baseline, frame] = await Promise.all([
          kept ? this.baseline : graph.baseline("valid"),
          this.#read(model, undefined),
        ]);
        this.model?.dispose();
        if (!kept) this.graph?.dispose();
        Object.assign(this, { graph, baseline, model, frame, test: undefined });
        this.#opened = { dataset, chosen };
      } finally {
        if (graph !== this.graph) graph.dispose();
      }
    });
  }

  reset(): void {
    this.open(this.wanted.dataset, this.wanted.chosen);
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
    this.test = await model.evaluate("test", { signal });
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
