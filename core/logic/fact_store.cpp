#include "logic/fact_store.h"

#include <algorithm>
#include <utility>

namespace triplelab {

bool FactStore::add(const Fact& fact) {
  const int number = size();
  if (!numbers_.try_emplace(fact.key(), number).second) return false;
  const auto link = [&](Side side) {
    return std::exchange(newestAnswer_.try_emplace(fact.query(side).key(), kNone).first->second, number);
  };
  Relation& relation = relations_[fact.relation];
  ++relation.count;
  entries_.push_back({fact, std::exchange(relation.newest, number), {link(Side::Head), link(Side::Tail)}});
  return true;
}

bool FactStore::holds(const Literal& literal, const Assignment& assignment) const {
  const Fact fact = literal.in(assignment);
  return (literal.isAtom() ? contains(fact) : fact.head == fact.tail) != literal.negated;
}

bool FactStore::holds(const Clause& clause, const Assignment& assignment) const {
  return std::ranges::all_of(clause, [&](const Literal& literal) { return holds(literal, assignment); });
}

Evidence::Evidence(std::shared_ptr<const KnowledgeGraph> graph, Part last, int relations)
    : graph_(std::move(graph)),
      last_(last),
      facts_(graph_->entities().size(), relations),
      wanted_(relations) {}

Evidence::Evidence(std::shared_ptr<const KnowledgeGraph> graph, Part last, const RuleSet& rules)
    : Evidence(std::move(graph), last, rules.relations().size()) {
  for (const Rule& rule : rules.rules()) {
    want(rule.premise);
    want(rule.violation);
  }
}

Evidence::Evidence(int entities, int relations)
    : graph_(std::make_shared<KnowledgeGraph>()), last_(Part::Train), facts_(entities, relations) {}

void Evidence::want(const Condition& condition) {
  for (const Clause& clause : condition) {
    for (const Literal& literal : clause) {
      if (literal.isAtom()) wanted_[literal.relation] = 1;
    }
  }
}

bool Evidence::load(Pacer& pacer) {
  for (; kParts[part_] <= last_; ++part_, loaded_ = 0) {
    const std::span<const Fact> facts = graph_->facts(kParts[part_]);
    for (; loaded_ < facts.size(); ++loaded_) {
      if (!pacer.step()) return false;
      // Backwards, so that the lists give the facts in the graph's order.
      const Fact& fact = facts[facts.size() - 1 - loaded_];
      if (wanted_[fact.relation] != 0) facts_.add(fact);
    }
  }
  return true;
}

bool Evidence::statesFalse(const Fact& fact) const {
  const auto lists = [&](Part part) { return graph_->index(part).contains(fact); };
  return lists(Part::False) || (last_ >= Part::Valid && lists(Part::ValidFalse)) ||
         (last_ >= Part::Test && lists(Part::TestFalse));
}

}  // namespace triplelab
