import { type Endpoint, expose } from "comlink";
import { isTriplelabError, messageOf, TriplelabError } from "../errors.js";
import type { EngineFiles, Outcome, ProgressMessage, ReaderFiles, Service } from "../protocol.js";
import type { Context } from "./context.js";
import { Engine, type Turns } from "./engine.js";
import { loadGraph, loadToyGraph, withoutInverses } from "./load-graph.js";
import { Locks } from "./locks.js";
import { loadAttributed, openGraphData } from "./read-graph-data.js";
import { loadModel, saveModel } from "./saved-model.js";
import { readSavedNetwork, saveNetwork } from "./saved-network.js";

export interface WorkerHost {
  endpoint: Endpoint;
  readBytes(url: string): Promise<Uint8Array>;
  /** An address in the form that this platform's Worker constructor takes. */
  workerAddress(url: string): string;
  /** Resolves after the messages that are waiting have been handled. */
  nextTurn(): Promise<unknown>;
  /** Ends the worker, so that every waiting call fails. */
  crash(error: unknown): void;
}

const progressIntervalMs = 50;

/** Calls that take more than one call of the engine. */
const procedures: Record<string, ((context: Context, request: never) => unknown) | undefined> = {
  loadGraph,
  loadToyGraph,
  withoutInverses,
  saveModel,
  loadModel,
  loadAttributed,
  openGraphData,
  saveNetwork,
  readSavedNetwork,
  bytesInUse: ({ engine }) => engine.bytesInUse(),
};

async function importReader(url: string) {
  try {
    return await import(/* @vite-ignore */ url);
  } catch (error) {
    throw new TriplelabError("download", `The reader for this kind of file did not load (${messageOf(error)}).`);
  }
}

class WorkerService implements Service {
  #started: Omit<Context, "turns"> | undefined;
  /** Whether each running call has been cancelled. */
  readonly #cancelled = new Map<number, boolean>();
  readonly #models = new Locks();
  readonly #trainings = new Locks();

  constructor(private readonly host: WorkerHost) {}

  start(files: EngineFiles, readers: ReaderFiles, threads: number): Promise<Outcome<void>> {
    return this.#outcome(async () => {
      const wasm = await this.host.readBytes(files.wasm);
      const engine = await Engine.start(files, wasm, this.host.workerAddress(files.script), threads);
      this.#started = { engine, reader: (name) => importReader(readers[name]) };
    });
  }

  async run(ticket: number, name: string, request: { model?: number }): Promise<Outcome<unknown>> {
    this.#cancelled.set(ticket, false);
    const outcome = await this.#outcome(async () => {
      const started = this.#started;
      if (!started) throw new Error("The engine has not started.");
      const work = async (turns: Turns) =>
        procedures[name]?.({ ...started, turns }, request as never) ?? started.engine.run(name, request, turns);
      if (request.model === undefined) return work(this.#turnsFor(ticket));
      return this.#runOnModel(request.model, ticket, name.startsWith("train"), work);
    });
    this.#cancelled.delete(ticket);
    return outcome;
  }

  cancel(ticket: number): void {
    if (this.#cancelled.has(ticket)) this.#cancelled.set(ticket, true);
  }

  release(handle: number): void {
    this.#started?.engine.release(handle);
  }

  // A call has its model to itself, so it sees one set of parameters. Only training gives way between slices.
  async #runOnModel(model: number, ticket: number, trains: boolean, work: (turns: Turns) => Promise<unknown>) {
    const turns = this.#turnsFor(ticket);
    const endTraining = trains ? await this.#trainings.acquire(model) : undefined;
    let unlock = await this.#models.acquire(model);
    const givingWay: Turns = {
      next: async (progress) => {
        unlock();
        await turns.next(progress);
        unlock = await this.#models.acquire(model);
      },
    };
    try {
      this.#requireWanted(ticket);
      return await work(trains ? givingWay : turns);
    } finally {
      unlock();
      endTraining?.();
    }
  }

  #turnsFor(ticket: number): Turns {
    let reportedAt = Number.NEGATIVE_INFINITY;
    return {
      next: async (progress) => {
        if (progress !== undefined && performance.now() - reportedAt >= progressIntervalMs) {
          reportedAt = performance.now();
          this.host.endpoint.postMessage({ progressOf: ticket, progress } satisfies ProgressMessage);
        }
        await this.host.nextTurn();
        this.#requireWanted(ticket);
      },
    };
  }

  // The caller has its own reason for cancelling, and sees that in place of this error.
  #requireWanted(ticket: number): void {
    if (this.#cancelled.get(ticket)) throw new Error("Cancelled.");
  }

  async #outcome<T>(work: () => Promise<T>): Promise<Outcome<T>> {
    try {
      return { value: await work() };
    } catch (error) {
      // After a trap, nothing in the engine's memory can be trusted.
      if (error instanceof WebAssembly.RuntimeError) this.host.crash(error);
      return { error: { code: isTriplelabError(error) ? error.code : "engine", message: messageOf(error) } };
    }
  }
}

export function serve(host: WorkerHost): void {
  expose(new WorkerService(host), host.endpoint);
}
