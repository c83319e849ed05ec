import { createLab, type Lab } from "triplelab";

let started: Promise<Lab> | undefined;

/** For the views that keep no model. It shares its engine with the embedding view's lab. */
export function sharedLab(): Promise<Lab> {
  started ??= createLab({ dataUrl: import.meta.env.DATA_URL }).catch((error) => {
    started = undefined;
    throw error;
  });
  return started;
}

/** Lets a burst of keystrokes end before the engine is asked. */
export async function afterTyping(signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, 200));
  signal.throwIfAborted();
}

/** Typed facts with nothing held out, unless the text has parts of its own. */
export function typedSource(text: string) {
  return { text, split: /\[ *(train|valid|test) *\]/.test(text) ? undefined : { valid: 0, test: 0 } };
}
