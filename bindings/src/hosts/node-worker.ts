import { readFile } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parentPort } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { serve } from "../worker/service.js";

if (!parentPort) throw new Error("This script runs only as the library's worker.");

serve({
  endpoint: nodeEndpoint(parentPort),
  readBytes: (url) => readFile(new URL(url)),
  workerAddress: fileURLToPath,
  nextTurn: setImmediate,
  crash: (error) =>
    queueMicrotask(() => {
      throw error;
    }),
});
