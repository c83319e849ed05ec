#pragma once

#include <memory>
#include <vector>

#include "base/options.h"
#include "base/parallel.h"
#include "embedding/common_product.h"
#include "embedding/nodes/similarity.h"
#include "graph/knowledge_graph.h"
#include "learning/lookup_table.h"

namespace triplelab {

std::span<const OptionSpec> nodeOptions();

// The shallow encoder with a dot product as its decoder, on the plain graph of a graph's training facts.
// Adjacency and overlap are reconstructed as zᵤ·zᵥ under the squared error, and walks as the softmax of
// that over v under the cross-entropy, as in DeepWalk. Every pair of nodes takes part.
class NodeEmbedding {
 public:
  static constexpr int kMaxNodes = 50'000;

  NodeEmbedding(std::shared_ptr<const KnowledgeGraph> graph, Options options);

  // Returns true once this many epochs have ended. Fails on divergence.
  bool advance(int untilEpoch, const Deadline& deadline);

  const Vocabulary& nodes() const { return graph_->entities(); }
  const Options& options() const { return options_; }
  ConstRows vectors() const { return table_.vectors(); }
  // For each epoch: the mean over the nodes of the loss of a node's whole row.
  const std::vector<double>& losses() const { return losses_; }

  // Rows of the similarity and of the decoder's version of it, each with room for every node.
  void reconstruct(Id node, std::span<float> target, std::span<float> decoded) const;

 private:
  void runStep();
  double takeLoss(Id node, std::span<float> scores, std::span<float> slopes) const;
  void decode(Id node, std::span<float> scores) const;

  std::shared_ptr<const KnowledgeGraph> graph_;
  Options options_;
  Similarity similarity_;
  LookupTable table_;

  int64_t step_ = 0;
  std::vector<Id> order_;
  double epochLoss_ = 0;
  std::vector<double> losses_;
  bool diverged_ = false;
  CommonProduct product_;
  Matrix batchGradients_;
};

}  // namespace triplelab
