import { createLab, type DownloadProgress, type Lab, TriplelabError } from "triplelab";
import type { Source } from "./sources.js";

export type Activity = "loading" | "ready" | "playing" | "ranking" | "diverged";

/** Small graphs train faster than anyone can watch, so each frame stays on screen for a moment. */
export const frameShown = () => new Promise((resolve) => setTimeout(resolve, 35));

/** Lets one thing at a time touch a model, and calls `onChange` whenever there is news. */
export abstract class Runner<Choice extends { source: Source<unknown> }> {
  lab: Lab | undefined;
  activity: Activity = "loading";
  download: DownloadProgress | undefined;
  problem: string | undefined;

  protected opened: Choice | undefined;
  #running = new AbortController();
  #queue = Promise.resolve();

  constructor(
    /** What the user asked for last. If it cannot be had, this goes back to what is open. */
    public wanted: Choice,
    protected readonly onChange: () => void,
  ) {}

  /** Where the open graph came from. */
  get source(): Choice["source"] | undefined {
    return this.opened?.source;
  }

  abstract open(source: Choice["source"]): void;
  abstract play(): void;
  abstract pause(): void;
  abstract step(): void;
  abstract reset(): void;
  /** Drops all that lived in an engine that has crashed. */
  protected abstract forget(): void;

  /** Gives up a load that is under way. */
  cancel(): void {
    this.interrupt("ready", async () => {});
  }

  protected async startLab(): Promise<Lab> {
    this.lab ??= await createLab({ dataUrl: import.meta.env.DATA_URL });
    return this.lab;
  }

  protected load<Loaded>(lab: Lab, source: Source<Loaded>, signal: AbortSignal): Promise<Loaded> {
    const show = (download: DownloadProgress | undefined) => {
      this.download = download;
      this.onChange();
    };
    return source.load(lab, { signal, onProgress: show }).finally(() => show(undefined));
  }

  protected readonly complain = (error: Error): void => {
    this.problem = error.message;
    this.onChange();
  };

  /** Does `work` once what is running has ended. */
  protected afterwards(work: () => Promise<void>): void {
    this.#queue = this.#queue.then(work).catch(this.complain);
  }

  /** Ends what is running, and then does `work`. */
  protected interrupt(activity: Activity, work: (signal: AbortSignal) => Promise<unknown>): void {
    this.#running.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.activity = activity;
    this.problem = undefined;
    this.onChange();
    this.afterwards(async () => {
      const failure = await work(signal).then(
        () => undefined,
        (error: Error) => error,
      );
      if (signal.aborted) return;
      const code = failure instanceof TriplelabError ? failure.code : undefined;
      this.activity = code === "diverged" ? "diverged" : "ready";
      this.problem = failure?.message;
      this.wanted = this.opened ?? this.wanted;
      if (code === "engine") {
        this.lab?.dispose();
        this.lab = undefined;
        this.forget();
      }
      this.onChange();
    });
  }
}
