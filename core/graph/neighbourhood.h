#pragma once

#include <vector>

#include "graph/knowledge_graph.h"

namespace triplelab {

struct PlacedFact {
  Fact fact;
  Part part;
};

struct Neighbourhood {
  std::vector<Id> entities;  // The centre first.
  std::vector<PlacedFact> facts;
  int factsOmitted = 0;  // True facts between these entities that did not fit.
};

// A readable piece of a graph: the entities nearest to the centre, and the true facts between them.
// A graph that fits within the limit is returned whole, whether connected or not.
Neighbourhood neighbourhoodOf(const KnowledgeGraph& graph, Id centre, int maxEntities, int maxFacts);

}  // namespace triplelab
