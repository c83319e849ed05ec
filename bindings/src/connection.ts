import { type Remote, wrap } from "comlink";
import { messageOf, TriplelabError } from "./errors.js";
import type { Host, WorkerLink } from "./host.js";
import type { EngineFiles, Outcome, ProgressMessage, ReaderFiles, Service } from "./protocol.js";

export interface EngineInfo {
  build: "simd" | "threads";
  threads: number;
}

export interface CallControls<Progress = never> {
  /** Aborting rejects the call with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

// Spelled out, so that bundlers find and copy the files.
const engineFiles = (): Record<EngineInfo["build"], EngineFiles> => ({
  simd: {
    script: new URL("./engine/simd.js?no-inline", import.meta.url).href,
    wasm: new URL("./engine/simd.wasm", import.meta.url).href,
    extras: new URL("./engine/simd-extras.wasm", import.meta.url).href,
  },
  threads: {
    script: new URL("./engine/threads.js?no-inline", import.meta.url).href,
    wasm: new URL("./engine/threads.wasm", import.meta.url).href,
    extras: new URL("./engine/threads-extras.wasm", import.meta.url).href,
  },
});

const readerFiles = (): ReaderFiles => ({
  archives: new URL("./readers/archives.js?no-inline", import.meta.url).href,
  graphs: new URL("./readers/graphs.js?no-inline", import.meta.url).href,
  json: new URL("./readers/json.js?no-inline", import.meta.url).href,
  planetoid: new URL("./readers/planetoid.js?no-inline", import.meta.url).href,
  rdf: new URL("./readers/rdf.js?no-inline", import.meta.url).href,
  smiles: new URL("./readers/smiles.js?no-inline", import.meta.url).href,
  tables: new URL("./readers/tables.js?no-inline", import.meta.url).href,
});

// A helper thread that never starts reports nothing.
const threadStartLimitMs = 15_000;

interface PendingCall {
  fail(error: Error): void;
  onProgress?: ((progress: never) => void) | undefined;
}

/** One engine in one worker. */
export class Connection {
  readonly #link: WorkerLink;
  readonly #service: Remote<Service>;
  readonly #pending = new Map<number, PendingCall>();
  #tickets = 0;
  #failure: TriplelabError | undefined;

  private constructor(
    host: Host,
    readonly info: EngineInfo,
  ) {
    this.#link = host.startWorker();
    this.#service = wrap<Service>(this.#link.endpoint);
    this.#link.onCrash((reason) => this.close(new TriplelabError("engine", `The engine stopped: ${reason}`)));
    this.#link.endpoint.addEventListener("message", (event) => {
      const { progressOf, progress } = (event as MessageEvent<ProgressMessage>).data;
      this.#pending.get(progressOf)?.onProgress?.(progress as never);
    });
  }

  /** With threads if they are wanted and start, and otherwise without. */
  static async open(host: Host, threads: number): Promise<Connection> {
    const unthreaded = () => new Connection(host, { build: "simd", threads: 1 }).#start();
    if (threads === 1 || !host.sharesMemory) return unthreaded();
    const threaded = new Connection(host, { build: "threads", threads });
    const timer = setTimeout(() => threaded.close(), threadStartLimitMs);
    return threaded
      .#start()
      .finally(() => clearTimeout(timer))
      .catch(unthreaded);
  }

  get isOpen(): boolean {
    return !this.#failure;
  }

  async call<T, Progress = never>(name: string, request: object, controls: CallControls<Progress> = {}): Promise<T> {
    const { signal, onProgress } = controls;
    signal?.throwIfAborted();
    const ticket = ++this.#tickets;
    const cancel = () => void this.#service.cancel(ticket);
    signal?.addEventListener("abort", cancel);
    try {
      return (await this.#await(ticket, () => this.#service.run(ticket, name, request), onProgress)) as T;
    } catch (error) {
      signal?.throwIfAborted();
      throw error;
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }

  release(handle: number): void {
    if (this.isOpen) void this.#service.release(handle);
  }

  close(reason = new TriplelabError("disposed", "The lab has been disposed.")): void {
    this.#failure ??= reason;
    this.#link.terminate();
    for (const call of this.#pending.values()) call.fail(this.#failure);
  }

  async #start(): Promise<Connection> {
    try {
      await this.#await(++this.#tickets, () =>
        this.#service.start(engineFiles()[this.info.build], readerFiles(), this.info.threads),
      );
      return this;
    } catch (error) {
      this.close();
      throw new TriplelabError("engine", `The engine could not start: ${messageOf(error)}`);
    }
  }

  async #await<T>(ticket: number, send: () => Promise<Outcome<T>>, onProgress?: PendingCall["onProgress"]): Promise<T> {
    if (this.#failure) throw this.#failure;
    this.#link.setBusy(true);
    try {
      const outcome = await new Promise<Outcome<T>>((resolve, fail) => {
        this.#pending.set(ticket, { fail, onProgress });
        send().then(resolve, (error) =>
          fail(new TriplelabError("invalid-option", `Expected plain data: ${messageOf(error)}`)),
        );
      });
      if ("error" in outcome) throw new TriplelabError(outcome.error.code, outcome.error.message);
      return outcome.value;
    } finally {
      this.#pending.delete(ticket);
      this.#link.setBusy(this.#pending.size > 0);
    }
  }
}
