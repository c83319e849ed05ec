// What the readers of facts have in common.
import { invalidData } from "../errors.js";
import type { Part } from "../results.js";

/** Head, relation and tail of each fact in turn. */
export interface Batch {
  part?: Part | undefined;
  labels: string[];
}

export interface ReaderOptions {
  /** Rows are edges: two nodes and no relation. */
  plain: boolean;
  skipBadRows: boolean;
  /** What the files of this graph have shown so far. */
  earlier: { reordered: boolean };
  note(text: string): void;
  name(kind: "entities" | "relations", label: string, name: string): void;
}

/** The relation that a plain graph's edges get. */
export const plainRelation = "edge";

/** Sorts facts by part until they are taken. */
export class Batches {
  readonly #byPart = new Map<Part | undefined, string[]>();
  #count = 0;

  get isFull(): boolean {
    return this.#count >= 20_000;
  }

  /** Two labels are an edge. */
  add(labels: readonly string[], part?: Part): void {
    const list = this.#byPart.get(part) ?? [];
    if (list.length === 0) this.#byPart.set(part, list);
    list.push(
      labels[0] as string,
      labels.length === 2 ? plainRelation : (labels[1] as string),
      labels.at(-1) as string,
    );
    this.#count += 1;
  }

  take(): Batch[] {
    const batches = Array.from(this.#byPart, ([part, labels]) => ({ part, labels }));
    this.#byPart.clear();
    this.#count = 0;
    return batches;
  }
}

export function isLabel(label: unknown): label is string {
  return typeof label === "string" && label !== "" && !label.includes("\0") && label.isWellFormed();
}

/** Fails on a bad row, unless such rows are to be skipped and reported. */
export class BadRows {
  readonly #firstLines: number[] = [];
  #count = 0;

  /** `unit` is what the positions count, for rows that come from no file. */
  constructor(
    private readonly options: Pick<ReaderOptions, "skipBadRows" | "note">,
    private readonly unit = "Line",
  ) {}

  /** `lineOf` may be slow, so it is asked only for the lines that are shown. */
  found(lineOf: () => number, problem: string): void {
    if (!this.options.skipBadRows) invalidData(`${this.unit} ${lineOf()} ${problem}`);
    if (this.#count++ < 5) this.#firstLines.push(lineOf());
  }

  report(): void {
    if (this.#count === 0) return;
    this.options.note(
      `Bad rows skipped: ${this.#count}, at ${this.unit.toLowerCase()} ${this.#firstLines.join(", ")}${this.#count > 5 ? ", …" : "."}`,
    );
  }
}
