import type { Endpoint } from "comlink";

export interface WorkerLink {
  endpoint: Endpoint;
  onCrash(listener: (reason: string) => void): void;
  /** An idle worker must not keep a Node process alive. */
  setBusy(busy: boolean): void;
  terminate(): void;
}

/** Downloads by their address. Any call may fail. */
export interface FileCache {
  find(url: string): Promise<Blob | undefined>;
  keep(url: string, content: Blob): Promise<void>;
  forget(url: string): Promise<unknown>;
}

/** What differs between a browser and Node. */
export interface Host {
  cores: number;
  sharesMemory: boolean;
  startWorker(): WorkerLink;
  cache: FileCache;
  /** A catalogue file from a local folder, if the host has one. */
  readLocalCopy?(path: string): Promise<Blob | undefined>;
}
