import type { CallControls } from "../connection.js";
import type { RankedPart } from "../results.js";

export type MetricName = "accuracy" | "precision" | "recall" | "f1" | "auc" | "averagePrecision" | "rmse" | "mae";

export interface Figures {
  /** The metrics that apply. One that is undefined is null. */
  metrics: Partial<Record<MetricName, number | null>>;
  /** Why, for each that is null. */
  undefined: Partial<Record<MetricName, string>>;
}

/** The examples accepted from this threshold up. Recall against the false positive rate is the ROC curve. */
export interface CurvePoint {
  threshold: number;
  falsePositiveRate: number | null;
  recall: number | null;
  precision: number | null;
}

export interface MetricReport extends Figures {
  examples: number;
  /** Of two, the positive class is the second. */
  classes?: string[];
  /** A row for each true class, and a column for each predicted one. */
  confusion?: number[][];
  /** For two classes: from an infinite threshold down, through at most 2,000 of the scores. */
  curve?: CurvePoint[];
}

/** With several targets, each figure is the mean over those where it is defined. */
export interface GnnEvaluation extends Figures {
  part: RankedPart;
  /** Whether the split leaks on purpose, so that the figures are too good. */
  leaked: boolean;
  examples: number;
  /**
   * Summed over the targets and averaged over the examples. Numeric targets count in standard deviations. Null without
   * examples, or if one is of a class that training never saw, whose loss is infinite.
   */
  loss: number | null;
  targets: (MetricReport & { name: string })[];
}

export interface GnnEpoch {
  epoch: number;
  /** The mean over the training examples, with dropout. */
  loss: number;
  validationLoss: number | null;
  /** The split's `mainMetric`. */
  validationMetric: number | null;
}

export interface GnnStatus {
  /** Steps and epochs completed. */
  step: number;
  epoch: number;
  /** Of the last epoch. */
  loss: number | null;
  best: GnnEpoch | null;
  /** Whether the weights are those of the best epoch, as they are after a whole run. */
  usingBest: boolean;
  /** Why a whole run would stop here. */
  finished: "epochs" | "patience" | null;
  divergedAtStep: number | null;
}

export interface GnnTrainOptions extends CallControls<GnnStatus> {
  /** Train until this many more epochs have ended, whatever the network's options say. */
  epochs?: number;
}

export interface GnnPrediction {
  /** A node or a graph, or the two of a pair. */
  of: string[];
  /** A class or a number; null if it is not known. */
  label: string | number | null;
  predicted: string | number;
  /** In the order of the target's classes. */
  probabilities?: number[];
}

export interface NodeTrace {
  /** The receptive field: the node itself, the nodes one hop away, and so on for each layer. */
  hops: string[][];
  /** The node's inputs that are not zero, as the first layer gets them. */
  input: { name: string; value: number }[];
  layers: {
    /** The sender's transformed vector times its weight. GAT has a weight for each head. The node's own comes last. */
    messages: { from: string; weights: number[]; values: Float32Array }[];
    bias: Float32Array;
    /** Of the messages and the bias. */
    sum: Float32Array;
    /** After normalisation, ReLU, GIN's second map and the skip connection, as far as the layer has them. */
    output: Float32Array;
  }[];
}
