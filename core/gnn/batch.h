#pragma once

#include "gnn/features.h"
#include "gnn/merged_field.h"

namespace triplelab::gnn {

// Some cases, with all that one pass needs to predict them. No node or graph may be a case twice.
struct Batch {
  explicit Batch(bool merging = false) : merges(merging) {}

  void prepare(const Task& task, const Settings& settings, const Features& encoding,
               const MessageGraph& shown, std::span<const Case> chosen);
  // Only up to the vectors of the nodes that the field has been given.
  void prepareVectors(const Settings& settings, const Features& encoding, const MessageGraph& shown);

  // What the layers run on.
  const SparseMatrix& inputs() const { return merges ? merged.features() : features; }
  const Messages& messages(int layer) const {
    return merges ? merged.messages(layer) : field.messages(layer);
  }

  bool merges;  // Only for whole graphs.
  MergedField merged;
  std::vector<Case> cases;
  Field field;
  SparseMatrix features;
  // The rows of each case's nodes.
  std::vector<Id> first;
  std::vector<Id> second;

  // A row for each graph, which lists its nodes.
  SparseMatrix pooling;
  // For DiffPool: the edges; each node with each cluster of its graph; and each pair of a graph's clusters.
  SparseMatrix adjacency;
  SparseMatrix membership;
  SparseMatrix clusterPairs;

 private:
  void addGraph(Range nodes, const Settings& settings);
  void prepareDiffPool(int clusters, const MessageGraph& shown);
};

// The messages that these edges carry.
MessageGraph messageGraphOf(const Task& task, const Settings& settings, std::span<const int> edges);

}  // namespace triplelab::gnn
