import { type AttributedGraph, type Gnn, type GnnOptions, type GnnStatus, type Lab, TriplelabError } from "triplelab";
import type { Value } from "../options.js";
import { offer } from "../parts.js";
import { type Activity, frameShown, Runner } from "../runner.js";
import { afterChoosing, type OptionName, tasksOf, withTarget } from "./choices.js";
import { type Frame, readFrame, type View } from "./frame.js";
import { Scene } from "./scene.js";
import type { GnnSource } from "./sources.js";
import { firstView, viewAfter } from "./view.js";

interface Choice {
  source: GnnSource;
  /** The options that the user set, or all those of a saved network. */
  chosen: GnnOptions;
}

/** New data may not suit the engine's first choice of task, and should open all the same. */
async function firstNetwork(lab: Lab, graph: AttributedGraph, chosen: GnnOptions): Promise<[Gnn, GnnOptions]> {
  const others = tasksOf(graph)
    .toReversed()
    .map((task) => withTarget(graph, { task }));
  let refusal: unknown;
  for (const options of [chosen, ...others]) {
    try {
      return [await lab.gnn(graph, options), options];
    } catch (error) {
      if (!(error instanceof TriplelabError && error.code.startsWith("invalid"))) throw error;
      refusal ??= error;
    }
  }
  throw refusal;
}

/** One graph, one split and one network, with play, pause, step and reset. */
export class GnnExperiment extends Runner<Choice> {
  graph: AttributedGraph | undefined;
  model: Gnn | undefined;
  scene: Scene | undefined;
  frame: Frame | undefined;
  /** What the user wants to look at. The frame follows, and says which view it is of. */
  view: View | undefined;

  #epochUnderWay = 0;

  constructor(source: GnnSource, onChange: () => void) {
    super({ source, chosen: {} }, onChange);
    this.reset();
  }

  /** Every option in effect, under the choices that are on their way. */
  get options(): GnnOptions {
    return { ...this.model?.split.options, ...this.model?.options, ...this.wanted.chosen };
  }

  /** If the graph or the network cannot be made, the present ones stay. */
  open(source: GnnSource, chosen = source.start ?? {}): void {
    this.wanted = { source, chosen };
    this.interrupt("loading", (signal) => this.#open(source, chosen, signal));
  }

  reset(): void {
    this.open(this.wanted.source, this.wanted.chosen);
  }

  chooseAll(chosen: GnnOptions): void {
    const { graph, wanted, options } = this;
    // Otherwise a target's name could change the task.
    if (graph && wanted.source === this.source)
      this.open(wanted.source, withTarget(graph, { task: options.task, ...chosen }));
  }

  readonly choose = (name: OptionName, value: Value): void =>
    this.chooseAll(afterChoosing(this.wanted.chosen, name, value));

  async #open(source: GnnSource, wanted: GnnOptions, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const lab = await this.startLab();
    const kept = source === this.source ? this.graph : undefined;
    const loaded = kept ?? (await this.load(lab, source, signal));
    let [model, graph] = "graph" in loaded ? [loaded, undefined] : [undefined, loaded];
    let chosen = model ? { ...model.split.options, ...model.options } : wanted;
    try {
      // A saved network takes its own graph with it when it goes.
      graph ??= await lab.attributedGraph({ data: await (loaded as Gnn).split.source.data() });
      if (!model)
        [model, chosen] = kept ? [await lab.gnn(graph, chosen), chosen] : await firstNetwork(lab, graph, chosen);
      const sameSplit = kept && JSON.stringify(model.split.options) === JSON.stringify(this.model?.split.options);
      const sameTask =
        kept &&
        (["task", "setting"] as const).every((name) => model?.split.options[name] === this.model?.split.options[name]);
      const scene = (sameSplit && this.scene) || (await Scene.of(model.split));
      const view = (sameSplit && this.view) || firstView(model, scene, sameTask ? this.view : undefined);
      const frame = await readFrame(model, scene, view);
      signal.throwIfAborted();
      this.model?.dispose();
      if (!kept) this.graph?.dispose();
      Object.assign(this, { graph, model, scene, view, frame });
      this.#epochUnderWay = 0;
      this.opened = { source, chosen };
    } finally {
      if (model !== this.model) model?.dispose();
      if (graph !== this.graph) graph?.dispose();
    }
  }

  readonly look = (change: Partial<View>): void => {
    if (!this.model || !this.scene || !this.view || this.activity === "loading") return;
    this.view = viewAfter(this.model, this.scene, this.view, change);
    this.onChange();
    this.afterwards(async () => {
      if (this.frame?.view !== this.view && this.activity !== "diverged") await this.#refresh();
    });
  };

  /** Stops by itself when the run ends. Played again after that, it goes on until paused. */
  play(): void {
    this.#withModel("playing", async (model, signal) => {
      let status = await model.status();
      const stopsByItself = !status.finished;
      const goesOn = () => !(stopsByItself && status.finished);
      let readingMs = 0;
      while (goesOn()) {
        const shown = frameShown();
        // The first epochs play in slow motion. A large graph spends most of its time training, and not on being drawn.
        const until = {
          epoch: status.epoch + 1 + Math.floor(status.epoch / 50),
          time: performance.now() + 2 * (readingMs - 20),
        };
        // One epoch a call, since a longer one could run past the end of the patience.
        do status = await this.#trainUpTo(status.epoch + 1, model, signal);
        while (goesOn() && (status.epoch < until.epoch || performance.now() < until.time));
        readingMs = await this.#refresh();
        await shown;
      }
      await this.#takeBest(model, signal);
    });
  }

  pause(): void {
    // Halfway through an epoch of batches, the weights would not be those that the curves describe.
    this.#withModel("ready", async (model, signal) => {
      await this.#trainUpTo(this.#epochUnderWay, model, signal);
      await this.#refresh();
    });
  }

  step(): void {
    this.#withModel("ready", async (model) => {
      await model.train({ epochs: 1 });
      await this.#refresh();
    });
  }

  takeBest(): void {
    this.#withModel("playing", (model, signal) => this.#takeBest(model, signal));
  }

  save(): void {
    const { layer, leak } = this.options;
    const name = `${layer}${leak ? "-leaked" : ""}.safetensors`;
    this.model?.save().then((content) => offer({ name, content }), this.complain);
  }

  async #trainUpTo(epoch: number, model: Gnn, signal: AbortSignal): Promise<GnnStatus> {
    this.#epochUnderWay = epoch;
    return model.train({ epochs: Math.max(0, epoch - (await model.status()).epoch), signal });
  }

  async #takeBest(model: Gnn, signal: AbortSignal): Promise<void> {
    await model.train({ signal });
    await this.#refresh();
  }

  /** Gives the milliseconds that the engine took. */
  async #refresh(): Promise<number> {
    const { model, scene, view } = this;
    const start = performance.now();
    if (model && scene && view) this.frame = await readFrame(model, scene, view, this.frame);
    this.onChange();
    return performance.now() - start;
  }

  #withModel(activity: Activity, work: (model: Gnn, signal: AbortSignal) => Promise<unknown>): void {
    const { model } = this;
    if (model && this.activity !== "loading" && this.activity !== "diverged")
      this.interrupt(activity, (signal) => work(model, signal));
  }

  protected forget(): void {
    Object.assign(this, { graph: undefined, model: undefined, scene: undefined, frame: undefined });
  }
}
