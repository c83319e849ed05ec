import type { Endpoint } from "comlink";

export interface WorkerLink {
  endpoint: Endpoint;
  onCrash(listener: (reason: string) => void): void;
  /** An idle worker must not keep a Node process alive. */
  setBusy(busy: boolean): void;
  terminate(): void;
}

/** What differs between a browser and Node. */
export interface Host {
  cores: number;
  sharesMemory: boolean;
  startWorker(): WorkerLink;
  /** A catalogue file from a local folder, if the host has one. */
  readLocalCopy?(path: string): Promise<Blob | undefined>;
}
