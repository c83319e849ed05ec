import { TriplelabError } from "../errors.js";
import type { Part } from "../results.js";

const labelsPerBatch = 3 * 20_000;

function labelsOf(fact: unknown): unknown[] {
  if (Array.isArray(fact)) return fact;
  const { head, relation, tail } = Object(fact);
  return [head, relation, tail];
}

function isLabel(label: unknown): label is string {
  return typeof label === "string" && label !== "" && !label.includes("\0") && label.isWellFormed();
}

/** Head, relation and tail of each of a program's facts in turn, in batches. */
export function* readFactRows(facts: unknown, part: Part | undefined): Generator<string[]> {
  if (!Array.isArray(facts)) throw new TriplelabError("invalid-data", `Expected an array of ${part ?? "the"} facts.`);
  let batch: string[] = [];
  for (const [index, fact] of facts.entries()) {
    const labels = labelsOf(fact);
    if (labels.length !== 3 || !labels.every(isLabel)) {
      throw new TriplelabError(
        "invalid-data",
        `Fact ${index + 1}${part ? ` of the ${part} part` : ""} needs a head, a relation and a tail, each a string of text.`,
      );
    }
    if (batch.push(...labels) === labelsPerBatch) {
      yield batch;
      batch = [];
    }
  }
  yield batch;
}
