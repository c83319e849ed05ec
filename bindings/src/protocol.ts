// What passes between the library and its worker.
import type { ErrorCode } from "./errors.js";
import type { FactLike, LoadReport, Part } from "./results.js";

export interface EngineFiles {
  script: string;
  wasm: string;
}

export interface NamedContent {
  name: string;
  content: Blob | string;
}

export interface GraphRequest {
  files?: NamedContent[];
  rows?: { part?: Part; facts: readonly FactLike[] }[];
  entities?: readonly string[];
  relations?: readonly string[];
  split?: object;
  skipBadRows?: boolean;
}

export interface GraphDescription {
  handle: number;
  entities: string[];
  relations: string[];
  counts: Record<Part | "facts", number>;
  report: LoadReport;
}

/** Errors travel as data, since a thrown one would lose its code. */
export type Outcome<T> = { value: T } | { error: { code: ErrorCode; message: string } };

export interface ProgressMessage {
  progressOf: number;
  progress: unknown;
}

export interface Service {
  start(files: EngineFiles, threads: number): Promise<Outcome<void>>;
  /** Runs a call of the engine, or "loadGraph". The ticket names the call for progress and cancelling. */
  run(ticket: number, name: string, request: object): Promise<Outcome<unknown>>;
  cancel(ticket: number): void;
  release(handle: number): void;
}
