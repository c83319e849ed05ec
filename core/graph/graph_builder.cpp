#include "graph/graph_builder.h"

#include <algorithm>

#include "base/error.h"

namespace triplelab {
namespace {

// A held-out fact may be unknown to training: that is how an experiment shields it from the sampler.
bool mayShareAFact(Part a, Part b) {
  return (a == Part::Unknown && isHeldOut(b)) || (b == Part::Unknown && isHeldOut(a));
}

const char* truthOf(Part part) {
  if (isTrue(part)) return "true";
  return part == Part::Unknown ? "unknown" : "false";
}

}  // namespace

void GraphBuilder::add(std::string_view head, std::string_view relation, std::string_view tail,
                       std::optional<Part> part) {
  add({graph_->entities_.add(head), graph_->relations_.add(relation), graph_->entities_.add(tail)}, part);
}

void GraphBuilder::add(const Fact& fact, std::optional<Part> part) {
  KnowledgeGraph& graph = *graph_;
  const Part into = part.value_or(Part::Train);
  splitIsFixed_ |= part && isTrue(into);
  if (into != Part::Test && into != Part::TestFalse) settle();
  ++graph.report_.rowsRead;
  if (!seen_[into].insert(fact.key()).second) {
    ++graph.report_.rowsRepeated;
  } else if (graph.report_.rowsRead - graph.report_.rowsRepeated > kMaxFacts) {
    fail(ErrorCode::TooLarge, "The graph has more than ", kMaxFacts, " facts, which is the limit.");
  } else {
    graph.facts_[into].push_back(fact);
  }
}

void GraphBuilder::inherit(const KnowledgeGraph& base, std::span<const Fact> removed) {
  ankerl::unordered_dense::set<uint64_t> unwanted;
  for (const Fact& fact : removed) {
    if (!base.partOf(fact))
      fail(ErrorCode::InvalidData, base.describe(fact),
           " cannot be removed, since the graph does not list it.");
    unwanted.insert(fact.key());
  }
  const auto added = seen_;
  const int settledEntities = settledEntities_;
  const int settledRelations = settledRelations_;
  int moved = 0;
  for (const Part part : kParts) {
    std::vector<Fact>& facts = graph_->facts_[part];
    const int newFacts = countOf(facts);
    for (const Fact& fact : base.facts(part)) {
      const bool moves = std::ranges::any_of(kParts, [&](Part other) {
        return other != part && !mayShareAFact(part, other) && added[other].contains(fact.key());
      });
      moved += moves ? 1 : 0;
      if (!moves && !unwanted.contains(fact.key())) add(fact, part);
    }
    std::ranges::rotate(facts, facts.begin() + newFacts);
  }
  settledEntities_ = settledEntities;
  settledRelations_ = settledRelations;
  splitIsFixed_ = true;
  if (moved > 0) note(concat("Facts that left another part to be added: ", moved, "."));
}

void GraphBuilder::declare(std::span<const std::string> entities, std::span<const std::string> relations) {
  for (const std::string& label : entities) graph_->entities_.add(label);
  for (const std::string& label : relations) graph_->relations_.add(label);
  settle();
}

void GraphBuilder::settle() {
  settledEntities_ = graph_->entities_.size();
  settledRelations_ = graph_->relations_.size();
}

bool GraphBuilder::advance(const Deadline& deadline) {
  if (stage_ == 0) divide();
  while (stage_ < kParts.size()) {
    const Part part = kParts[stage_++];
    graph_->indexes_[part] = AnswerIndex(graph_->facts(part));
    if (stage_ < kParts.size() && deadline.passed()) return false;
  }
  checkConsistency();
  summarise();
  return true;
}

void GraphBuilder::divide() {
  KnowledgeGraph& graph = *graph_;
  seen_ = {};
  if (graph.facts(Part::Train).empty())
    fail(ErrorCode::InvalidData,
         hasRules_ ? "There are rules, but no facts. Add some, or give the rules apart from a graph."
                   : "The graph has no facts to train on.");
  if (splitIsFixed_) {
    if (split_.given("valid") || split_.given("test")) {
      fail(ErrorCode::InvalidOption,
           "This graph comes with its own split, so valid and test shares do not apply.");
    }
    orderTestOnlyLabels(graph.entities_, settledEntities_, {&Fact::head, &Fact::tail});
    orderTestOnlyLabels(graph.relations_, settledRelations_, {&Fact::relation});
    return;
  }
  Split split =
      splitAtRandom(graph.facts(Part::Train), graph.entities_.size(), graph.relations_.size(), split_);
  graph.facts_[Part::Train] = std::move(split.train);
  graph.facts_[Part::Valid] = std::move(split.valid);
  graph.facts_[Part::Test] = std::move(split.test);
  if (!split.shortfall.empty()) note(std::move(split.shortfall));
}

// Ids key the random numbers. Numbering these labels alphabetically keeps the test facts out of training.
void GraphBuilder::orderTestOnlyLabels(Vocabulary& vocabulary, int settled,
                                       std::initializer_list<Id Fact::*> places) {
  const std::vector<Id> renumbered = vocabulary.sortFrom(settled);
  for (const Part part : {Part::Test, Part::TestFalse}) {
    for (Fact& fact : graph_->facts_[part]) {
      for (Id Fact::* place : places) {
        if (fact.*place >= settled) fact.*place = renumbered[fact.*place - settled];
      }
    }
  }
}

void GraphBuilder::summarise() {
  KnowledgeGraph& graph = *graph_;
  graph.degrees_.assign(graph.entities_.size(), 0);
  for (const Fact& fact : graph.facts(Part::Train)) {
    ++graph.degrees_[fact.head];
    ++graph.degrees_[fact.tail];
  }

  graph.trueFactCount_ = countOf(graph.facts(Part::Train));
  for (const Part part : kParts) {
    if (!isHeldOut(part)) continue;
    const auto repeats = static_cast<int>(std::ranges::count_if(graph.facts(part), [&](const Fact& fact) {
      const Part first = graph.partOf(fact).value_or(part);
      return first != part && first != Part::Unknown;
    }));
    if (isTrue(part)) graph.trueFactCount_ += countOf(graph.facts(part)) - repeats;
    if (repeats == 0) continue;
    note(concat("The ", nameOf(part), " part repeats ", repeats, repeats == 1 ? " fact" : " facts",
                " of an earlier part, which flatters its metrics."));
  }
}

void GraphBuilder::checkConsistency() const {
  for (const Part part : kParts) {
    if (isTrue(part)) continue;
    for (const Fact& fact : graph_->facts(part)) {
      const Part first = graph_->partOf(fact).value_or(part);
      if (std::string_view(truthOf(first)) == truthOf(part) || mayShareAFact(first, part)) continue;
      fail(ErrorCode::InvalidData, graph_->describe(fact), " is listed both as ", truthOf(first), " and as ",
           truthOf(part), ".");
    }
  }
}

}  // namespace triplelab
