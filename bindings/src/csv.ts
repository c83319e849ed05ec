import type { Evaluation } from "./results.js";

/** A row for each query of an evaluation that was made with `byQuery`, for a spreadsheet. */
export async function ranksCsv(evaluation: Evaluation): Promise<Blob> {
  return (await import("./writers/tables.js")).ranksCsv(evaluation);
}

/** An evaluation's metrics in all, by side and by relation, with the baselines, for a spreadsheet. */
export async function metricsCsv(evaluation: Evaluation): Promise<Blob> {
  return (await import("./writers/tables.js")).metricsCsv(evaluation);
}
