// What passes between the library and its worker.
import type { ErrorCode } from "./errors.js";
import type { FactLike, LoadReport, Part } from "./results.js";

export interface EngineFiles {
  script: string;
  wasm: string;
  /** The functions that load when one of them is first called. */
  extras: string;
}

/** The addresses of the readers that load when a file needs them. */
export type ReaderFiles = Record<"archives" | "graphs" | "json" | "planetoid" | "rdf" | "smiles" | "tables", string>;

export interface NamedContent {
  name: string;
  content: Blob | string;
}

/** What a graph carries that the core has no use for. */
export interface Annotations {
  names: Record<"entities" | "relations", Map<string, string>>;
  candidates: string[];
  rules: string[];
}

/** Some rules, and where they start in their file. */
export interface RuleText {
  text: string;
  line: number;
  column: number;
}

export interface GraphRequest {
  files?: NamedContent[];
  rows?: { part?: Part; facts: readonly FactLike[] }[];
  /** Read tables as edge lists. */
  plain?: boolean;
  entities?: readonly string[];
  relations?: readonly string[];
  annotations?: Partial<Annotations>;
  split?: object;
  skipBadRows?: boolean;
  /** A graph to start from, and the facts to leave out of it. */
  graph?: number;
  remove?: readonly FactLike[];
}

/** One of files, json and molecules. */
export interface GraphDataRequest {
  files?: NamedContent[];
  json?: object;
  molecules?: readonly unknown[];
  /** Overrides what the data says. */
  directed?: boolean;
  skipBadRows?: boolean;
}

export interface GraphDescription extends Annotations {
  handle: number;
  entities: string[];
  relations: string[];
  counts: Record<Part | "facts", number>;
  report: LoadReport;
}

export interface ModelDescription<Options> {
  handle: number;
  options: Options;
}

/** Errors travel as data, since a thrown one would lose its code. */
export type Outcome<T> = { value: T } | { error: { code: ErrorCode; message: string } };

export interface ProgressMessage {
  progressOf: number;
  progress: unknown;
}

export interface Service {
  start(files: EngineFiles, readers: ReaderFiles, threads: number): Promise<Outcome<void>>;
  /** Runs a call of the engine, or a procedure of the worker. The ticket names the call for progress and cancelling. */
  run(ticket: number, name: string, request: object): Promise<Outcome<unknown>>;
  cancel(ticket: number): void;
  release(handle: number): void;
}
