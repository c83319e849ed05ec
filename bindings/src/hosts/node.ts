import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { messageOf } from "../errors.js";
import type { WorkerLink } from "../host.js";
import { labFactory } from "../lab.js";
import { cache, readLocalCopy } from "./node-files.js";

export * from "../exports.js";

function startWorker(): WorkerLink {
  // The program's own flags, such as --input-type, need not suit a worker.
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
  let ended = false;
  return {
    endpoint: nodeEndpoint(worker),
    onCrash: (listener) => {
      worker.on("error", (error) => listener(messageOf(error)));
      worker.on("exit", (code) => listener(`its thread ended with code ${code}`));
    },
    // Unreferencing a worker that is being terminated would let the process end before the worker does.
    setBusy: (busy) => ended || (busy ? worker.ref() : worker.unref()),
    terminate: () => {
      ended = true;
      void worker.terminate();
    },
  };
}

export const createLab = labFactory({
  cores: availableParallelism(),
  sharesMemory: true,
  startWorker,
  cache,
  readLocalCopy,
});
