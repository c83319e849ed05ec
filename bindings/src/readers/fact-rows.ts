import { invalidData } from "../errors.js";
import type { Part } from "../results.js";
import { type Batch, Batches, isLabel } from "./batch.js";

function labelsOf(fact: unknown): unknown[] {
  if (Array.isArray(fact)) return fact;
  const { head, relation, tail } = Object(fact);
  return [head, relation, tail];
}

/** A program's facts, or its edges. */
export function* readFactRows(facts: unknown, part: Part | undefined, plain: boolean): Generator<Batch> {
  if (!Array.isArray(facts)) invalidData(`Expected an array of ${part ?? "the"} ${plain ? "edges" : "facts"}.`);
  const batches = new Batches();
  for (const [index, fact] of facts.entries()) {
    const labels = labelsOf(fact);
    if (labels.length !== (plain ? 2 : 3) || !labels.every(isLabel)) {
      invalidData(
        plain
          ? `Edge ${index + 1} needs two nodes, each a string of text.`
          : `Fact ${index + 1}${part ? ` of the ${part} part` : ""} needs a head, a relation and a tail, each a string of text.`,
      );
    }
    batches.add(labels);
    if (batches.isFull) yield* batches.take();
  }
  yield* batches.take();
}
