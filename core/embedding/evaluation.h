#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/options.h"
#include "graph/knowledge_graph.h"
#include "metrics/ranking.h"

namespace triplelab {

std::span<const OptionSpec> rankingOptions();

// Fails unless the part holds true facts. `purpose` ends the sentence "The graph has no test facts to …".
void requireFacts(const KnowledgeGraph& graph, Part part, const char* purpose);

// Filtering removes the facts of this part and the parts before it, so validation never sees the test facts.
struct Protocol {
  Part part = Part::Test;
  bool filtered = true;
  Ties ties = Ties::Realistic;

  // Fails unless the part holds true facts to rank.
  static Protocol of(const KnowledgeGraph& graph, Part part, const Options& options);

  const Standing& standing(const QueryRank& rank) const { return filtered ? rank.filtered : rank.raw; }
};

struct Evaluation {
  RankAverage overall;
  std::array<RankAverage, 2> bySide;
  std::vector<RankAverage> byRelation;
  // The same queries under other protocols.
  std::array<RankAverage, 3> byTies;
  RankAverage raw;
  // What to beat: a random order, and the order of how often each entity fills this side of this relation.
  RankAverage chance;
  RankAverage frequency;
  int tiedQueries = 0;
  int unseenFacts = 0;  // With an entity or relation that training never saw.
};

// `ranks` has the head query and then the tail query of each fact of the protocol's part.
Evaluation evaluate(const KnowledgeGraph& graph, const Protocol& protocol, std::span<const QueryRank> ranks);

// Ranks by scores from elsewhere: for each of those queries in turn, a number for each entity.
std::vector<QueryRank> rankByScores(const KnowledgeGraph& graph, Part part, std::span<const double> scores);

}  // namespace triplelab
