import type { SparseFeatures } from "../../graph-data.js";
import { requireAtMost } from "./limits.js";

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

  finish(width: number): SparseFeatures {
    return {
      width,
      starts: Int32Array.from(this.#starts),
      columns: Int32Array.from(this.#columns),
      values: Float32Array.from(this.#values),
    };
  }
}
