import type { SparseFeatures } from "../../graph-data.js";
import { requireAtMost } from "./limits.js";
import { Spread } from "./precision.js";
import type { Note } from "./reading.js";

/** Gathers the inputs that are not zero, a node at a time. */
export class FeatureRows {
  readonly #starts = [0];
  readonly #columns: number[] = [];
  readonly #values: number[] = [];

  add(column: number, value: number): void {
    if (value === 0) return;
    this.#columns.push(column);
    this.#values.push(value);
  }

  endRow(): void {
    requireAtMost(this.#values.length, "attribute values");
    this.#starts.push(this.#values.length);
  }

  /** Subtracts the smallest value from each column that rounding would blur. One with a zero never is. */
  removeOffsets(note: Note): void {
    const spreads: Spread[] = [];
    for (const [i, column] of this.#columns.entries()) {
      spreads[column] ??= new Spread();
      spreads[column].add(this.#values[i] as number);
    }
    const offsets = spreads.map(({ count, isBlurred, least }) =>
      isBlurred && count === this.#starts.length - 1 ? least : 0,
    );
    const first = offsets.findIndex(Boolean);
    if (first < 0) return;
    for (const [i, column] of this.#columns.entries())
      this.#values[i] = (this.#values[i] as number) - (offsets[column] as number);
    note(
      `Some features differ too little for 32-bit floats, so their smallest value was subtracted: first ${offsets[first]} from feature ${first + 1}.`,
    );
  }

  finish(width: number): SparseFeatures {
    return {
      width,
      starts: Int32Array.from(this.#starts),
      columns: Int32Array.from(this.#columns),
      values: Float32Array.from(this.#values),
    };
  }
}
