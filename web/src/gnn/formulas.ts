// Each stage of the pipeline in short, without biases and skip connections. An underscore starts a subscript.
import { html } from "lit";
import type { Gnn, MetricName, NetworkOptions } from "triplelab";

const layers: Record<NonNullable<NetworkOptions["layer"]>, string> = {
  gcn: "σ(Σ_u W h_u / √(d_u d_v))",
  sage: "σ(W_0 h_v + mean_u W h_u)",
  gat: "σ(Σ_u α_vu W h_u)",
  gin: "MLP(h_v + Σ_u h_u)",
  rgcn: "σ(W_0 h_v + Σ_r mean_u W_r h_u)",
  mlp: "σ(W h_v)",
  lookup: "row v of a table",
};

const pools = { mean: "mean_v h_v", max: "max_v h_v", sum: "Σ_v h_v" };

const heads: Record<NonNullable<NetworkOptions["head"]>, string> = {
  linear: "ŷ = W h_v",
  none: "ŷ = h_v",
  concat: "ŷ = W [h_u ‖ h_v]",
  dot: "ŷ = h_u · h_v",
  bilinear: "ŷ_j = h_uᵀ W_j h_v",
  mean: `ŷ = W ${pools.mean}`,
  max: `ŷ = W ${pools.max}`,
  sum: `ŷ = W ${pools.sum}`,
  diffpool: "X′ = SᵀZ, A′ = SᵀAS",
};

const metrics: Partial<Record<MetricName, string>> = {
  accuracy: "right / all",
  auc: "P(ŷ₊ > ŷ₋) + ½ P(tie)",
  rmse: "√mean (ŷ − y)²",
};

const typeset = (formula = "") =>
  formula.split(/_([a-z0-9]+)/).map((piece, i) => (i % 2 ? html`<sub>${piece}</sub>` : piece));

export function formulasOf({ options: { layer = "gcn", head = "linear", layers: depth = 1 }, split }: Gnn) {
  const lossOf = (objective: string) =>
    objective === "regression" ? "(ŷ − y)²" : head === "dot" ? "−log sigmoid(±ŷ)" : "−log softmax(ŷ)_y";
  const losses = [...new Set(split.targets.map(({ objective }) => lossOf(objective)))].join(" + ");
  return {
    graph: [typeset("G = (V, E), h_v"), html`<sup>(0)</sup>`, typeset(" = x_v")],
    layers: typeset(layers[layer]),
    vectors: [typeset("h_v = h_v"), html`<sup>(${depth})</sup>`],
    head: typeset(split.graph === split.source ? heads[head] : "ŷ = W |pool_1 − pool_2|"),
    loss: typeset(split.targets.length > 1 ? `Σ_targets ${losses}` : losses),
    metrics: typeset(metrics[split.mainMetric]),
  };
}
