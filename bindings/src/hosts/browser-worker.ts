import type { Endpoint } from "comlink";
import { serve } from "../worker/service.js";

// A message to oneself is the one way to yield that browsers neither delay nor throttle in a hidden tab.
const { port1, port2 } = new MessageChannel();
const waiting: (() => void)[] = [];
port1.onmessage = () => waiting.shift()?.();

serve({
  endpoint: self as Endpoint,
  readBytes: async (url) => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} gave HTTP ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  },
  workerAddress: (url) => url,
  nextTurn: () =>
    new Promise<void>((resolve) => {
      waiting.push(resolve);
      port2.postMessage(null);
    }),
  crash: (error) => reportError(error),
});
