import { requireAtMost } from "./limits.js";

const smallInteger = /^(0|[1-9]\d{0,6})$/;

/** Numbers labels in the order that they come. */
export class Labels {
  readonly all: string[] = [];
  readonly #numbers = new Map<string, number>();
  /** One more than the number of each label that is a small integer. Large edge lists have those, and a map is slow. */
  #byInteger = new Int32Array(0);

  constructor(private readonly what: "nodes" | "graphs") {}

  has(label: string): boolean {
    return smallInteger.test(label) ? Boolean(this.#byInteger[Number(label)]) : this.#numbers.has(label);
  }

  numberOf(label: string): number {
    if (smallInteger.test(label)) return this.#numberOfInteger(Number(label), label);
    const known = this.#numbers.get(label);
    if (known !== undefined) return known;
    this.#numbers.set(label, this.all.length);
    return this.#add(label);
  }

  #numberOfInteger(integer: number, label: string): number {
    if (integer >= this.#byInteger.length) {
      const larger = new Int32Array(2 * integer + 1);
      larger.set(this.#byInteger);
      this.#byInteger = larger;
    }
    this.#byInteger[integer] ||= this.#add(label) + 1;
    return this.#byInteger[integer] - 1;
  }

  #add(label: string): number {
    requireAtMost(this.all.push(label), this.what);
    return this.all.length - 1;
  }
}

export interface Vocabulary {
  ids: Labels;
  graphs: Labels;
}
