#pragma once

#include "gnn/batch.h"
#include "gnn/layer.h"

namespace triplelab::gnn {

// From the node vectors to a row of outputs for each case:
//   linear          W h + b
//   none            h, where the last layer is as wide as the outputs
//   concat          W [hᵤ ; hᵥ] + b, and for an undirected edge the mean of both orders
//   dot             hᵤᵀ hᵥ
//   bilinear        hᵤᵀ W⁽ʲ⁾ hᵥ for each output j, likewise
//   mean, max, sum  W pool(h) + b, and for a pair of graphs W |pool(h) − pool(h′)| + b
//   diffpool        the same, pooled in two steps
class Head {
 public:
  Head(const Task& task, const Settings& settings, int outputs, Weights& weights);

  Var apply(Pass& pass, const Batch& batch, const Var& vectors) const;

 private:
  Var linear(Pass& pass, const Var& x) const;
  Var scoreEdges(Pass& pass, const Batch& batch, const Var& vectors) const;
  Var pool(Pass& pass, const Batch& batch, const Var& vectors) const;
  Var diffPool(Pass& pass, const Batch& batch, const Var& vectors, const Layer& assignment) const;

  const Settings& settings_;
  bool symmetric_;
  bool comparesGraphs_;
  int weight_ = 0;
  int bias_ = 0;
  std::optional<Layer> assignment_;
  int coarseWeight_ = 0;
  int coarseBias_ = 0;
};

}  // namespace triplelab::gnn
