import { type Endpoint, expose } from "comlink";
import { messageOf, TriplelabError } from "../errors.js";
import type { EngineFiles, Outcome, ProgressMessage, Service } from "../protocol.js";
import { Engine, type Turns } from "./engine.js";
import { loadGraph } from "./load-graph.js";
import { Locks } from "./locks.js";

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

class WorkerService implements Service {
  #engine: Engine | undefined;
  /** Whether each running call has been cancelled. */
  readonly #cancelled = new Map<number, boolean>();
  readonly #models = new Locks();
  readonly #trainings = new Locks();

  constructor(private readonly host: WorkerHost) {}

  start(files: EngineFiles, threads: number): Promise<Outcome<void>> {
    return this.#outcome(async () => {
      const wasm = await this.host.readBytes(files.wasm);
      this.#engine = await Engine.start(files, wasm, this.host.workerAddress(files.script), threads);
    });
  }

  async run(ticket: number, name: string, request: { model?: number }): Promise<Outcome<unknown>> {
    this.#cancelled.set(ticket, false);
    const outcome = await this.#outcome(async () => {
      const engine = this.#engine;
      if (!engine) throw new Error("The engine has not started.");
      if (name === "bytesInUse") return engine.bytesInUse();
      const turns = this.#turnsFor(ticket);
      if (name === "loadGraph") return loadGraph(engine, request as object, turns);
      if (request.model === undefined) return engine.run(name, request, turns);
      return this.#runOnModel(engine, ticket, name, request, turns);
    });
    this.#cancelled.delete(ticket);
    return outcome;
  }

  cancel(ticket: number): void {
    if (this.#cancelled.has(ticket)) this.#cancelled.set(ticket, true);
  }

  release(handle: number): void {
    this.#engine?.release(handle);
  }

  // A call has its model to itself, so it sees one set of parameters. Only training gives way between slices.
  async #runOnModel(engine: Engine, ticket: number, name: string, request: { model?: number }, turns: Turns) {
    const endTraining = name === "train" ? await this.#trainings.acquire(request.model) : undefined;
    let unlock = await this.#models.acquire(request.model);
    const givingWay: Turns = {
      next: async (progress) => {
        unlock();
        await turns.next(progress);
        unlock = await this.#models.acquire(request.model);
      },
    };
    try {
      this.#requireWanted(ticket);
      return await engine.run(name, request, endTraining ? givingWay : turns);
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
      return { error: { code: error instanceof TriplelabError ? error.code : "engine", message: messageOf(error) } };
    }
  }
}

export function serve(host: WorkerHost): void {
  expose(new WorkerService(host), host.endpoint);
}
