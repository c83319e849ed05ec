import type {
  BatchView,
  Embedding,
  EmbeddingOptions,
  EpochRecord,
  Evaluation,
  KnowledgeGraph,
  Projection,
  TrainingStatus,
} from "triplelab";
import { type Activity, frameShown, Runner } from "./runner.js";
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

const batchReadingMs = 700;
// Up to this size, every step can be drawn.
const isSmall = (graph: KnowledgeGraph) => graph.entities.length <= 3000;

/** Most of the movement happens early, so the first epochs play in slow motion. */
function stepsInFrame(graph: KnowledgeGraph, { step, stepsPerEpoch }: TrainingStatus): number {
  const toEndOfEpoch = stepsPerEpoch - (step % stepsPerEpoch);
  return isSmall(graph) ? Math.min(toEndOfEpoch, 1 + Math.floor(step / 20)) : toEndOfEpoch;
}

/** One graph and one model, with play, pause, step and reset. */
export class Experiment extends Runner<Choice> {
  graph: KnowledgeGraph | undefined;
  /** The validation MRR to beat, if the graph has validation facts. */
  baseline: Evaluation | undefined;
  model: Embedding | undefined;
  frame: Frame | undefined;
  /** Of the present parameters only. */
  test: Evaluation | undefined;

  #batchShownAt = 0;

  constructor(first: Choice, onChange: () => void) {
    super(first, onChange);
    this.reset();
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
    this.interrupt("loading", async (signal) => {
      signal.throwIfAborted();
      const lab = await this.startLab();
      const kept = choice.source === this.source ? this.graph : undefined;
      const loaded = kept ?? (await this.load(lab, choice.source, signal));
      const [graph, saved] = "graph" in loaded ? [loaded.graph, loaded] : [loaded, undefined];
      let model = saved;
      try {
        model ??= await lab.embedding(graph, choice.chosen);
        const baseline = kept || graph.counts.valid === 0 ? kept && this.baseline : await graph.baseline("valid");
        const frame = await this.#read(model, undefined);
        this.model?.dispose();
        if (!kept) this.graph?.dispose();
        Object.assign(this, { graph, baseline, model, frame, test: undefined });
        this.opened = saved ? { ...choice, chosen: saved.options, isSaved: true } : choice;
      } finally {
        if (model !== this.model) model?.dispose();
        if (graph !== this.graph) graph.dispose();
      }
    });
  }

  /** For work that leaves the model as it is, and whose failure should show. */
  attempt(work: (model: Embedding) => Promise<void>): void {
    if (this.model) work(this.model).catch(this.complain);
  }

  /** Stops by itself when the model's run ends. Played again after that, it goes on until paused. */
  play(): void {
    this.#withModel("playing", async (model, signal) => {
      let status = await model.status();
      const stopsByItself = !status.finished;
      const onProgress = (progress: TrainingStatus) => this.#show({ status: progress });
      this.test = undefined;
      do {
        const shown = frameShown();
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
    this.interrupt(activity, async (signal) => this.model && work(this.model, signal));
  }

  protected forget(): void {
    Object.assign(this, { graph: undefined, model: undefined, frame: undefined, test: undefined });
  }
}
