import type { Gnn, Target } from "triplelab";
import type { Scene } from "./scene.js";

export type Label = string | number | null;

/** The classes that have a mark each, or else the range of a numeric label. */
export interface Scale {
  classes: string[];
  range?: [low: number, high: number];
}

/** The nodes that the projection draws, as positions, and the labels that it marks them by. */
export interface Colouring extends Scale {
  name: string | undefined;
  positions: number[];
  labels: Label[];
}

const mostDots = 3000;
const mostCategories = 16;

/** By the target if nodes have it, and otherwise by a column of categories, if there is one. */
export async function colouringOf(model: Gnn, { data }: Scene, target: Target | undefined): Promise<Colouring> {
  const length = Math.min(data.nodes.length, mostDots);
  const positions = Array.from({ length }, (_, i) => Math.floor((i * data.nodes.length) / length));
  if (target && model.split.options.task === "node") {
    const nodes = positions.map((position) => data.nodes[position] as string);
    const labels = (await model.predict(nodes, { target: target.name })).map(({ label }) => label);
    const numbers = labels.filter((label) => typeof label === "number");
    const range: Scale["range"] = numbers.length > 0 ? [Math.min(...numbers), Math.max(...numbers)] : undefined;
    return { name: target.name, classes: target.classes, range, positions, labels };
  }
  const column = data.columns.find(
    ({ level, role, categories }) =>
      level === "node" && role !== "split" && categories && categories.length <= mostCategories,
  );
  const classes = column?.categories ?? [];
  const labels = positions.map((position) => classes[column?.values[position] ?? -1] ?? null);
  return { name: column?.name, classes, positions, labels };
}
