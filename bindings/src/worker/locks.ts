export type Unlock = () => void;

/** First come, first served, for each key. */
export class Locks {
  readonly #lastInLine = new Map<unknown, Promise<void>>();

  async acquire(key: unknown): Promise<Unlock> {
    const ahead = this.#lastInLine.get(key);
    let leave = () => {};
    const own = new Promise<void>((resolve) => {
      leave = resolve;
    });
    this.#lastInLine.set(key, own);
    await ahead;
    return () => {
      if (this.#lastInLine.get(key) === own) this.#lastInLine.delete(key);
      leave();
    };
  }
}
