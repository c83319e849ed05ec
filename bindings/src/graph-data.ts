// An attributed graph as plain arrays: what the readers produce, the core checks, and a saved network holds.

export type Level = "node" | "edge" | "graph";

/** One value for each node, edge or graph. */
export interface Column {
  level: Level;
  name: string;
  /**
   * A label is the default target at its level, and never an input. A node's features are the inputs, apart from
   * the target. A type tells R-GCN the kinds of edge apart. A split has the categories train, valid and test.
   * A column set aside is no input, and a target only by name.
   */
  role: "feature" | "label" | "type" | "split" | "aside";
  /** Numbers, or positions in `categories`. NaN stands for a missing value. */
  values: Float32Array;
  categories?: string[];
}

/** Unnamed inputs, such as a bag of words. Node i has `values` at `columns`, from `starts[i]` up to `starts[i + 1]`. */
export interface SparseFeatures {
  width: number;
  starts: Int32Array;
  columns: Int32Array;
  values: Float32Array;
}

export interface GraphData {
  /** Distinct labels. The nodes of a graph stand together. */
  nodes: string[];
  /** What to show for each node in place of its label, such as an atom's element. */
  names?: string[];
  /** For a set of graphs: a distinct label for each, and its number of nodes, which may be zero. */
  graphs?: { labels: string[]; sizes: Int32Array };
  /** The ends of each edge, as positions in `nodes`. */
  sources: Int32Array;
  targets: Int32Array;
  /** Left out when the file does not say. The core then decides, and merges repeated edges. */
  directed?: boolean;
  columns: Column[];
  features?: SparseFeatures;
}
