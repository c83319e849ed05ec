import type { Value } from "../options.js";
import type { OptionName } from "./choices.js";
import type { View } from "./frame.js";

/** What the section's elements ask for, each as a `triplelab-gnn-…` event. */
export interface Requests {
  look: Partial<View>;
  choose: [name: OptionName, value: Value];
  /** The node under the pointer, or none. */
  point: { node?: string };
}

export function ask<Kind extends keyof Requests>(from: EventTarget, kind: Kind, detail: Requests[Kind]): void {
  from.dispatchEvent(new CustomEvent(`triplelab-gnn-${kind}`, { detail, bubbles: true, composed: true }));
}

export function answer<Kind extends keyof Requests>(
  at: EventTarget,
  kind: Kind,
  act: (detail: Requests[Kind]) => void,
): void {
  at.addEventListener(`triplelab-gnn-${kind}`, (event) => act((event as CustomEvent<Requests[Kind]>).detail));
}
