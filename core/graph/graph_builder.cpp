#include "graph/graph_builder.h"

#include <algorithm>

#include "base/error.h"

namespace triplelab {

void GraphBuilder::add(std::string_view head, std::string_view relation, std::string_view tail,
                       std::optional<Part> part) {
  KnowledgeGraph& graph = *graph_;
  const Fact fact{graph.entities_.add(head), graph.relations_.add(relation), graph.entities_.add(tail)};
  const Part into = part.value_or(Part::Train);
  splitIsFixed_ |= part && into <= Part::Test;
  if (into != Part::Test) settle();
  ++graph.report_.rowsRead;
  if (!seen_[into].insert(fact.key()).second) {
    ++graph.report_.rowsRepeated;
  } else if (graph.report_.rowsRead - graph.report_.rowsRepeated > kMaxFacts) {
    fail(ErrorCode::TooLarge, "The graph has more than ", kMaxFacts, " facts, which is the limit.");
  } else {
    graph.facts_[into].push_back(fact);
  }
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
  summarise();
  return true;
}

void GraphBuilder::divide() {
  KnowledgeGraph& graph = *graph_;
  seen_ = {};
  if (graph.facts(Part::Train).empty()) fail(ErrorCode::InvalidData, "The graph has no facts to train on.");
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
  if (!split.shortfall.empty()) graph.report_.notes.push_back(std::move(split.shortfall));
}

// Ids key the random numbers. Numbering these labels alphabetically keeps the test facts out of training.
void GraphBuilder::orderTestOnlyLabels(Vocabulary& vocabulary, int settled,
                                       std::initializer_list<Id Fact::*> places) {
  const std::vector<Id> renumbered = vocabulary.sortFrom(settled);
  for (Fact& fact : graph_->facts_[Part::Test]) {
    for (Id Fact::* place : places) {
      if (fact.*place >= settled) fact.*place = renumbered[fact.*place - settled];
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
  for (const Part part : {Part::Valid, Part::Test}) {
    const auto repeats = static_cast<int>(std::ranges::count_if(
        graph.facts(part), [&](const Fact& fact) { return graph.partOf(fact) != part; }));
    graph.trueFactCount_ += countOf(graph.facts(part)) - repeats;
    if (repeats == 0) continue;
    graph.report_.notes.push_back(concat("The ", nameOf(part), " part repeats ", repeats,
                                         repeats == 1 ? " fact" : " facts",
                                         " of an earlier part, which flatters its metrics."));
  }

  for (const Part part : {Part::False, Part::Unknown}) {
    for (const Fact& fact : graph.facts(part)) {
      const Part first = graph.partOf(fact).value_or(part);
      // A held-out fact may be unknown to training: that is how an experiment shields it from the sampler.
      if (first == part || (part == Part::Unknown && (first == Part::Valid || first == Part::Test))) continue;
      fail(ErrorCode::InvalidData, graph.describe(fact), " is listed both as ",
           first == Part::False ? "false" : "true", " and as ", nameOf(part), ".");
    }
  }
}

}  // namespace triplelab
