#pragma once

#include <ankerl/unordered_dense.h>

#include "base/random.h"
#include "graph/attributed/attributed_graph.h"

namespace triplelab::gnn {

// Draws pairs of nodes that no known edge joins, either way round. Both nodes come from one group.
class NegativeEdges {
 public:
  NegativeEdges() = default;
  // Each group has a list of sources and a list of targets. Unless the graph has two sides, they are the
  // same.
  NegativeEdges(Ragged<Id> sources, Ragged<Id> targets, std::span<const Edge> known);

  // All different, and fewer than wanted only if there are no more.
  std::vector<Edge> draw(int wanted, Random random) const;

 private:
  std::vector<Edge> listAll(Random& random) const;

  Ragged<Id> sources_;
  Ragged<Id> targets_;
  bool hasSides_ = false;
  std::vector<double> pairsUpTo_;
  ankerl::unordered_dense::set<uint64_t> known_;
};

// A node column of two categories, or of 0 and 1, that every one of these edges crosses, such as users and
// films; or null.
const Column* sidesOf(const AttributedGraph& graph, std::span<const Edge> edges);

}  // namespace triplelab::gnn
