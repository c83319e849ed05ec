// Results as text for people.
import type {
  CandidatePrecision,
  Classification,
  DownloadProgress,
  Evaluation,
  KnowledgeGraph,
  Metrics,
  Prediction,
  TrainingStatus,
} from "../exports.js";

export const count = (number: number) => number.toLocaleString("en");

/** The first column is set left, and the others right. */
export function table(rows: string[][]): string {
  const widths =
    rows[0]?.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0)) ?? [];
  const pad = (cell: string, column: number) =>
    column === 0 ? cell.padEnd(widths[0] ?? 0) : cell.padStart((widths[column] ?? 0) + 3);
  return rows.map((row) => row.map(pad).join("").trimEnd()).join("\n");
}

/** Labels must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/(?!\n)\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

export function describeGraph({ entities, relations, counts, report }: KnowledgeGraph): string {
  const parts = Object.entries(counts)
    .filter(([part, facts]) => part !== "facts" && facts > 0)
    .map(([part, facts]) => `${count(facts)} ${part}`);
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

export function describeDownload({ loaded, total }: DownloadProgress): string {
  return `downloaded ${(loaded / 1e6).toFixed(1)}${total === null ? "" : ` of ${(total / 1e6).toFixed(1)}`} MB`;
}

export function describeProgress({ epoch, loss, best }: TrainingStatus): string {
  const validation = best ? `, best validation MRR ${best.validationMrr.toFixed(3)} at epoch ${best.epoch}` : "";
  return `epoch ${epoch}${loss === null ? "" : `, loss ${loss.toFixed(4)}`}${validation}`;
}

export function describeRun({ epoch, best, usingBest }: TrainingStatus): string {
  return `${epoch} epochs${best && usingBest ? `, and kept epoch ${best.epoch} with validation MRR ${best.validationMrr.toFixed(3)}` : ""}`;
}

export function describeMetrics(byName: Record<string, Metrics>): string {
  const rows = Object.entries(byName).map(([name, { mr, mrr, hits1, hits3, hits10 }]) => [
    name,
    mr.toFixed(1),
    ...[mrr, hits1, hits3, hits10].map((share) => share.toFixed(3)),
  ]);
  return table([["", "MR", "MRR", "Hits@1", "Hits@3", "Hits@10"], ...rows]);
}

export function describeClassification({ accuracy, precision, recall, f1, auc, protocol }: Classification): string {
  const figures = Object.entries({ accuracy, precision, recall, F1: f1, AUC: auc }).map(
    ([name, value]) => `${name} ${value?.toFixed(3) ?? "undefined"}`,
  );
  return `Against ${protocol.falseFacts === "stated" ? "stated" : "randomly drawn"} false facts: ${figures.join(", ")}`;
}

export function describePrecision(
  { averagePrecision, facts, trueFacts }: CandidatePrecision,
  candidates: number,
): string {
  return `Average precision among ${count(candidates)} candidate tails: ${averagePrecision.toFixed(3)} (${count(trueFacts)} true facts of ${count(facts)})`;
}

export function describePredictions(predictions: (Prediction & { name: string | undefined })[]): string {
  const rows = predictions.map(({ entity, name, rank, score, part }) => [
    name ? `${name} (${entity})` : entity,
    String(rank),
    score.toFixed(3),
    part ?? "",
  ]);
  return table([["", "rank", "score", "listed in"], ...rows]);
}

export function describeEvaluation(result: Evaluation): string {
  const { part, filtered, ties } = result.protocol;
  const { bySide, frequency, chance } = result;
  return [
    `Ranks of ${count(result.queries)} ${part} queries (${filtered ? "filtered" : "raw"}, ${ties} ties)`,
    describeMetrics({ model: result, "  heads": bySide.head, "  tails": bySide.tail, frequency, chance }),
    ...(result.tiedQueries > 0 ? [`Queries with a tie: ${count(result.tiedQueries)}`] : []),
    ...(result.unseenFacts > 0 ? [`Facts with a label that training never saw: ${count(result.unseenFacts)}`] : []),
  ].join("\n");
}
