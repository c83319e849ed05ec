// Results as text for people.
import type { Evaluation, KnowledgeGraph, Metrics, TrainingStatus } from "../exports.js";

const count = (number: number) => number.toLocaleString("en");

/** Labels must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/(?!\n)\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

export function describeGraph({ entities, relations, counts, report }: KnowledgeGraph): string {
  const parts = (["train", "valid", "test", "false", "unknown"] as const)
    .filter((part) => counts[part] > 0)
    .map((part) => `${count(counts[part])} ${part}`);
  return [
    `${count(entities.length)} entities, ${count(relations.length)} relations, ${count(counts.facts)} facts (${parts.join(", ")})`,
    `${count(report.rowsRead)} rows read, ${count(report.rowsRepeated)} repeated`,
    ...report.notes,
  ].join("\n");
}

export function describeLabels(kind: string, labels: readonly string[]): string {
  const shown = 12;
  const more = labels.length > shown ? `, and ${count(labels.length - shown)} more` : "";
  return `${kind}: ${labels.slice(0, shown).join(", ")}${more}`;
}

export function describeProgress({ epoch, loss, best }: TrainingStatus): string {
  const validation = best ? `, best validation MRR ${best.validationMrr.toFixed(3)} at epoch ${best.epoch}` : "";
  return `epoch ${epoch}${loss === null ? "" : `, loss ${loss.toFixed(4)}`}${validation}`;
}

export function describeRun({ epoch, best }: TrainingStatus): string {
  return `${epoch} epochs${best ? `, and kept epoch ${best.epoch} with validation MRR ${best.validationMrr.toFixed(3)}` : ""}`;
}

export function describeEvaluation(result: Evaluation): string {
  const line = (name: string, cells: string[]) => name.padEnd(12) + cells.map((cell) => cell.padStart(9)).join("");
  const row = (name: string, { mr, mrr, hits1, hits3, hits10 }: Metrics) =>
    line(name, [mr.toFixed(1), ...[mrr, hits1, hits3, hits10].map((share) => share.toFixed(3))]);
  const { part, filtered, ties } = result.protocol;
  return [
    `Ranks of ${count(result.queries)} ${part} queries (${filtered ? "filtered" : "raw"}, ${ties} ties)`,
    line("", ["MR", "MRR", "Hits@1", "Hits@3", "Hits@10"]),
    row("model", result),
    row("  heads", result.bySide.head),
    row("  tails", result.bySide.tail),
    row("frequency", result.frequency),
    row("chance", result.chance),
    ...(result.tiedQueries > 0 ? [`Queries with a tie: ${count(result.tiedQueries)}`] : []),
    ...(result.unseenFacts > 0 ? [`Facts with a label that training never saw: ${count(result.unseenFacts)}`] : []),
  ].join("\n");
}
