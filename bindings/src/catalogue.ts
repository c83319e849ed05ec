import entries from "../../datasets/catalogue.json" with { type: "json" };
import graphEntries from "../../datasets/graph-catalogue.json" with { type: "json" };
import type { RankedPart } from "./results.js";

export interface Dataset {
  name: string;
  title: string;
  description: string;
  credit: string;
  licence: string;
  /** What is downloaded when the data set is asked for. Empty if it ships with the library. */
  files: { name: string; url: string; sha256?: string; bytes?: number }[];
  /** The published sizes, which check a download that has no checksum. */
  counts?: Record<"entities" | "relations" | RankedPart, number>;
}

/** The graphs that load by name. */
export const catalogue: readonly Dataset[] = entries;

/** The attributed graphs that load by name, for GNNs. */
export const graphCatalogue: readonly Dataset[] = graphEntries;

export function datasetNamed(name: string, among = catalogue): Dataset | undefined {
  return among.find((dataset) => dataset.name.toLowerCase() === String(name).toLowerCase());
}
