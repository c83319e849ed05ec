import type { FileCache, WorkerLink } from "../host.js";
import { labFactory } from "../lab.js";

export * from "../exports.js";

function startWorker(): WorkerLink {
  const script = new URL("./worker.js?no-inline", import.meta.url);
  // A worker's own script must come from the page's origin, but it may import from any.
  const wrapper =
    script.origin === location.origin
      ? undefined
      : URL.createObjectURL(new Blob([`import ${JSON.stringify(script)};`], { type: "text/javascript" }));
  const worker = new Worker(wrapper ?? script, { type: "module", name: "triplelab" });
  return {
    endpoint: worker,
    onCrash: (listener) =>
      worker.addEventListener("error", (event) => listener(event.message ?? `${script} did not load`)),
    setBusy: () => {},
    terminate: () => {
      worker.terminate();
      if (wrapper) URL.revokeObjectURL(wrapper);
    },
  };
}

const storage = async () => caches.open("triplelab-data");
const cache: FileCache = {
  find: async (url) => (await (await storage()).match(url))?.blob(),
  keep: async (url, content) => (await storage()).put(url, new Response(content)),
  forget: async (url) => (await storage()).delete(url),
};

/** Starts the engine in a worker, with threads if the page is cross-origin isolated. */
export const createLab = labFactory({
  cores: globalThis.navigator?.hardwareConcurrency || 1,
  sharesMemory: globalThis.crossOriginIsolated === true,
  startWorker,
  cache,
});
