import Papa from "papaparse";
import { TriplelabError } from "../errors.js";
import type { KnowledgeGraph } from "../knowledge-graph.js";
import type { Evaluation, ExportedFile, Metrics, Part } from "../results.js";
import { blobOf } from "./pieces.js";

type Cell = string | number | boolean;

/** For programs: every label exactly as it is, quoted only where a tab-separated reader needs it. */
function tsvLine(cells: readonly Cell[]): string {
  const quoted = (cell: Cell) =>
    /^["#%]|^\/\/|[\t\r\n]/.test(String(cell)) ? `"${String(cell).replaceAll('"', '""')}"` : cell;
  return `${cells.map(quoted).join("\t")}\n`;
}

/** For spreadsheets: they need the mark to take it for UTF-8, and must not take a label for a formula. */
function csv(rows: Cell[][]): Blob {
  return new Blob(["\uFEFF", Papa.unparse(rows, { escapeFormulae: /^\s*[=+\-@]|^[\t\r]/ }), "\r\n"], {
    type: "text/csv",
  });
}

export async function splitFiles(graph: KnowledgeGraph): Promise<ExportedFile[]> {
  const files: ExportedFile[] = [];
  for (const [part, count] of Object.entries(graph.counts)) {
    if (part === "facts" || count === 0) continue;
    const facts = await graph.facts(part as Part);
    const content = await blobOf(facts, ({ head, relation, tail }) => tsvLine([head, relation, tail]));
    files.push({ name: `${part.replace("False", "_negatives")}.tsv`, content });
  }
  return files;
}

export function ranksCsv({ byQuery }: Evaluation): Blob {
  if (!byQuery)
    throw new TriplelabError("invalid-option", "This evaluation lists no ranks. Ask for it with byQuery: true.");
  const columns = [
    "head",
    "relation",
    "tail",
    "side",
    "rank",
    "bestRank",
    "worstRank",
    "rawRank",
    "candidates",
  ] as const;
  return csv([[...columns], ...byQuery.map((query) => columns.map((column) => query[column]))]);
}

export function metricsCsv(evaluation: Evaluation): Blob {
  const columns = ["queries", "mr", "mrr", "hits1", "hits3", "hits10"] as const;
  const { part, filtered, ties } = evaluation.protocol;
  const row = (group: string, name: string, metrics: Metrics) => [
    group,
    name,
    part,
    filtered,
    ties,
    ...columns.map((column) => metrics[column]),
  ];
  return csv([
    ["group", "name", "part", "filtered", "ties", ...columns],
    row("all", "all", evaluation),
    ...Object.entries(evaluation.bySide).map(([side, metrics]) => row("side", side, metrics)),
    ...evaluation.byRelation.map((metrics) => row("relation", metrics.relation, metrics)),
    row("baseline", "frequency", evaluation.frequency),
    row("baseline", "chance", evaluation.chance),
  ]);
}
