#include "gnn/head.h"

namespace triplelab::gnn {
namespace {

float meanGraphSize(const Task& task) {
  const std::vector<int>& graphs = task.split()[Part::Train].examples;
  int nodes = 0;
  for (const int graph : graphs) nodes += task.graph().nodesOf(graph).size();
  return std::max(1.0F, static_cast<float>(nodes) / static_cast<float>(graphs.size()));
}

}  // namespace

Head::Head(const Task& task, const Settings& settings, int outputs, Weights& weights)
    : settings_(settings), symmetric_(!task.graph().directed), comparesGraphs_(task.comparesGraphs()) {
  const int width = settings.layers.dimension;
  if (settings.head == HeadKind::None || settings.head == HeadKind::Dot) return;
  if (settings.head == HeadKind::Bilinear) {
    weight_ = weights.addRandom("head.weight", width, outputs * width, outputs);
    return;
  }
  if (settings.head == HeadKind::DiffPool) {
    assignment_.emplace("head.assignment", settings.layers,
                        Layer::Shape{width, settings.clusters, false, false, false}, weights);
    coarseWeight_ = weights.addRandom("head.coarse.weight", 2 * width, width);
    coarseBias_ = weights.addFilled("head.coarse.bias", width, 0);
  }
  // A sum over a graph is large, so its weights start small.
  const bool sums = settings.head == HeadKind::Sum || settings.head == HeadKind::DiffPool;
  weight_ = weights.addRandom("head.weight", settings.head == HeadKind::Concat ? 2 * width : width, outputs,
                              1, sums ? 1 / meanGraphSize(task) : 1);
  bias_ = weights.addFilled("head.bias", outputs, 0);
}

Var Head::apply(Pass& pass, const Batch& batch, const Var& vectors) const {
  if (settings_.head == HeadKind::None) return vectors;
  if (settings_.head == HeadKind::Linear) return linear(pass, vectors);
  if (settings_.head < HeadKind::Mean) return scoreEdges(pass, batch, vectors);
  const Var pooled = pool(pass, batch, vectors);
  if (!comparesGraphs_) return linear(pass, pooled);
  const Var pairs = reshape(pooled, 2 * pooled.width());
  return linear(pass, abs(piece(pairs, 0, 2) - piece(pairs, 1, 2)));
}

Var Head::linear(Pass& pass, const Var& x) const {
  return dense(dropout(x, pass.dropout(settings_.layers.dropout)), pass.weights[weight_],
               {pass.weights[bias_]});
}

Var Head::scoreEdges(Pass& pass, const Batch& batch, const Var& vectors) const {
  if (settings_.head == HeadKind::Dot) return pairProducts(vectors, batch.first, vectors, batch.second);
  const Var kept = dropout(vectors, pass.dropout(settings_.layers.dropout));
  const Var& weight = pass.weights[weight_];
  // Each node is multiplied once, however many edges it has.
  const auto half = [&](int i) {
    const Range rows = Range::piece(i, kept.width(), weight.rows());
    return Var{weight.tape, weight.value.slice(rows), weight.gradient.slice(rows)};
  };
  const bool joins = settings_.head == HeadKind::Concat;
  const Var asSource = joins ? dense(kept, half(0), {pass.weights[bias_]}) : dense(kept, weight);
  const Var asTarget = joins ? dense(kept, half(1)) : kept;
  const auto score = [&](std::span<const Id> sources, std::span<const Id> targets) {
    return joins ? gather(asSource, sources) + gather(asTarget, targets)
                 : pairProducts(asSource, sources, asTarget, targets);
  };
  const Var forward = score(batch.first, batch.second);
  return symmetric_ ? (forward + score(batch.second, batch.first)) * 0.5F : forward;
}

Var Head::pool(Pass& pass, const Batch& batch, const Var& vectors) const {
  if (assignment_) return diffPool(pass, batch, vectors, *assignment_);
  return settings_.head == HeadKind::Max ? maximum(batch.pooling, vectors)
                                         : sparseProduct(batch.pooling, vectors);
}

// S = softmax(GNN(A, Z)), X′ = SᵀZ and A′ = SᵀAS. A GraphSAGE layer runs on that small graph, and its
// clusters are averaged.
Var Head::diffPool(Pass& pass, const Batch& batch, const Var& vectors, const Layer& assignment) const {
  const int clusters = settings_.clusters;
  const Var shares = softmaxRows(assignment.apply(pass, batch.field.messages(0), vectors));
  const Var entries = reshape(shares, 1);
  const Var coarse = weightedProduct(batch.membership, Transpose::Yes, entries, vectors);
  const Var links =
      weightedProduct(batch.membership, Transpose::Yes, entries, sparseProduct(batch.adjacency, shares));
  const Var degrees = sum(links) + constant(pass.tape, links.rows(), 1, 1);
  const Var heard = weightedProduct(batch.clusterPairs, Transpose::No,
                                    reshape(links / widen(degrees, clusters), 1), coarse);
  const Var result =
      dense(join(coarse, heard), pass.weights[coarseWeight_], {pass.weights[coarseBias_], true});
  return sumPieces(reshape(result, clusters * result.width()), clusters) * (1 / static_cast<float>(clusters));
}

}  // namespace triplelab::gnn
