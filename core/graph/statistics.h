#pragma once

#include <array>
#include <optional>
#include <vector>

#include "graph/knowledge_graph.h"

namespace triplelab {

// Apart from `facts`, these describe the training facts.
struct RelationStatistics {
  std::array<int, kTrueParts.size()> facts{};
  int heads = 0;
  int tails = 0;
  int mirrored = 0;  // Facts r(h, t) for which r(t, h) holds too.

  std::optional<double> symmetry() const;
  std::optional<double> tailsPerHead() const;
  std::optional<double> headsPerTail() const;
  // "1-1", "1-N", "N-1" or "N-N", where N is a mean of 1.5 or more, as in the TransE paper.
  std::optional<const char*> cardinality() const;
};

struct GraphStatistics {
  explicit GraphStatistics(const KnowledgeGraph& graph);

  double possibleFacts;
  double density;  // The share of those that are known to be true.

  // Of the training facts.
  int loops = 0;
  int isolatedEntities = 0;
  double meanDegree;
  double medianDegree;
  int highestDegree;
  int components = 0;
  int largestComponent = 0;

  std::vector<RelationStatistics> relations;

 private:
  void measureDegrees(const KnowledgeGraph& graph);
  void measureComponents(const KnowledgeGraph& graph);
};

}  // namespace triplelab
