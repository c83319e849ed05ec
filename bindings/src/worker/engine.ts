import { TriplelabError } from "../errors.js";
import type { EngineFiles, Outcome } from "../protocol.js";

type Reply = Outcome<unknown> | { task: number; progress?: unknown };

/** The functions of bindings/embind/engine.cpp. */
interface EngineModule {
  call(name: string, request: object): Reply;
  advance(task: number, microseconds: number): Reply;
  release(handle: number): void;
  setThreadCount(threads: number): void;
  setExtrasAddress(url: string): void;
  bytesInUse(): number;
}

/** How a long call takes turns with the others. */
export interface Turns {
  /** Resolves when the call may go on, and rejects if it was cancelled. */
  next(progress?: unknown): Promise<void>;
}

const sliceMicroseconds = 15_000;

function unwrap(outcome: Outcome<unknown>): unknown {
  if ("error" in outcome) throw new TriplelabError(outcome.error.code, outcome.error.message);
  return outcome.value;
}

export class Engine {
  private constructor(private readonly module: EngineModule) {}

  /** `script` is the address of the engine's script as its helper threads take it. */
  static async start(files: EngineFiles, wasmBinary: Uint8Array, script: string, threads: number): Promise<Engine> {
    if (String.fromCharCode(...wasmBinary.subarray(0, 4)) !== "\0asm") {
      throw new Error(`${files.wasm} is not WebAssembly; the server may have sent an HTML page in its place`);
    }
    const { default: createModule } = await import(/* @vite-ignore */ files.script);
    const module: EngineModule = await createModule({
      wasmBinary,
      locateFile: () => files.wasm,
      mainScriptUrlOrBlob: script,
      helperThreads: threads - 1,
    });
    module.setExtrasAddress(files.extras);
    module.setThreadCount(threads);
    return new Engine(module);
  }

  /** Runs a call to its end, a slice at a time if it is a long one. */
  async run<T>(name: string, request: object, turns: Turns): Promise<T> {
    let reply = this.module.call(name, request);
    if (!("task" in reply)) return unwrap(reply) as T;
    const { task } = reply;
    try {
      for (;;) {
        reply = this.module.advance(task, sliceMicroseconds);
        if (!("task" in reply)) return unwrap(reply) as T;
        await turns.next(reply.progress);
      }
    } finally {
      this.release(task);
    }
  }

  release(handle: number): void {
    this.module.release(handle);
  }

  bytesInUse(): number {
    return this.module.bytesInUse();
  }
}
