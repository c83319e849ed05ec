#pragma once

#include <ankerl/unordered_dense.h>

#include "base/random.h"
#include "graph/attributed/attributed_graph.h"

namespace triplelab::gnn {

// Draws pairs of nodes that no known edge joins, either way round. Both nodes come from one group.
class NegativeEdges {
 public:
  NegativeEdges() = default;
  // The known edges each lie within a group.
  NegativeEdges(Ragged<Id> groups, std::span<const Edge> known);

  // All different, and fewer than wanted only if there are no more.
  std::vector<Edge> draw(int wanted, Random random) const;

 private:
  Ragged<Id> groups_;
  std::vector<double> pairsUpTo_;
  ankerl::unordered_dense::set<uint64_t> known_;
};

}  // namespace triplelab::gnn
