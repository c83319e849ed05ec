#pragma once

#include <vector>

#include "graph/knowledge_graph.h"
#include "metrics/ranking.h"

// Rankings that need no model, from the training facts alone. For each fact of the part in turn: its head
// query, then its tail query.
namespace triplelab {

// By how often each entity fills this side of this relation.
std::vector<QueryRank> rankByFrequency(const KnowledgeGraph& graph, Part part);

// By the surest rule s(h, t) ⇒ r(h, t) or s(t, h) ⇒ r(h, t) that gives the candidate. A rule's confidence is
// the share of the facts of s for which it holds. The entities that no rule gives tie for last.
std::vector<QueryRank> rankByRules(const KnowledgeGraph& graph, Part part);

}  // namespace triplelab
