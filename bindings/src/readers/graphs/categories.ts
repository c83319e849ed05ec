import type { Column } from "../../graph-data.js";

export const splitCategories = ["train", "valid", "test"];

/** Sorted, so that the order of the rows never matters. Undefined is a missing value. */
export function asCategories(cells: readonly (string | number | undefined)[]): Pick<Column, "values" | "categories"> {
  const distinct = [...new Set(cells)].filter((cell) => cell !== undefined).sort((a, b) => (a < b ? -1 : 1));
  const positions = new Map<unknown, number>(distinct.map((cell, position) => [cell, position]));
  const values = new Float32Array(cells.length);
  for (let i = 0; i < cells.length; i++) values[i] = positions.get(cells[i]) ?? Number.NaN;
  return { values, categories: distinct.map(String) };
}

/** The second "aspirin" becomes "aspirin (2)". */
export function madeDistinct(labels: readonly string[]): string[] {
  const taken = new Set(labels);
  const uses = new Map<string, number>();
  return labels.map((label) => {
    let use = (uses.get(label) ?? 0) + 1;
    while (use > 1 && taken.has(`${label} (${use})`)) use++;
    uses.set(label, use);
    return use === 1 ? label : `${label} (${use})`;
  });
}
