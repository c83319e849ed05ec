#pragma once

#include <memory>

#include "graph/knowledge_graph.h"
#include "logic/rules.h"

namespace triplelab {

// A graph in which each rule's premise holds many times, with no conclusion drawn yet. Beside those copies
// stand the cases that tell the rule from its neighbours: a conclusion without its premise, a premise
// without its partner, and other uses of a forbidden relation. Each copy has entities of its own, unless the
// graph is tangled. The rules must have been read without a graph, and the relations keep their ids.
std::shared_ptr<const KnowledgeGraph> toyGraph(const RuleSet& rules, bool tangled, uint64_t seed);

// The premises without which all of the target's variables are still pinned down, each as the clause that
// is left.
std::vector<Clause> partialPremises(const Clause& premise, const Literal& target);

// Whether a rule runs one way from one relation to another, so that its converse could be false.
bool hasConverse(const Statement& statement, const Clause& premise, const Literal& target);

// The single facts that a rule derives or, if it derives none, forbids; those are negated.
Clause targetsOf(const Rule& rule);

}  // namespace triplelab
