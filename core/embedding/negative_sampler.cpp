#include "embedding/negative_sampler.h"

#include "base/error.h"

namespace triplelab {

NegativeSampler::NegativeSampler(const KnowledgeGraph& graph, Rules rules) : graph_(graph), rules_(rules) {
  const AnswerIndex& train = graph.index(Part::Train);
  for (Id relation = 0; relation < graph.relations().size(); ++relation) {
    for (const Side side : {Side::Head, Side::Tail}) {
      const Range queries = train.queriesOf(relation, opposite(side));
      for (int i = queries.begin; i < queries.end; ++i) pools_.items.push_back(train.query(i).anchor);
      pools_.endList();
    }
  }
  if (!rules.typeConstrained || !rules.filtered) return;
  for (int i = 0; i < train.queryCount(); ++i) {
    for (const Id answer : train.answerLists()[i])
      poolPositions_.push_back(positionIn(pool(train.query(i)), answer));
  }
}

CorruptionSet NegativeSampler::corruptions(const Query& query, Id answer, std::vector<int>& scratch) const {
  if (rules_.typeConstrained) {
    const CorruptionSet typed = within(pool(query), query, answer, scratch);
    if (typed.size() > 0) return typed;
  }
  return within({}, query, answer, scratch);
}

CorruptionSet NegativeSampler::within(std::span<const Id> pool, const Query& query, Id answer,
                                      std::vector<int>& scratch) const {
  const bool typed = !pool.empty();
  const int poolSize = typed ? countOf(pool) : graph_.entities().size();
  const auto positionOf = [&](Id entity) { return typed ? positionIn(pool, entity) : entity; };
  const std::span<const Id> unknown = graph_.facts(Part::Unknown).empty()
                                          ? std::span<const Id>()
                                          : graph_.index(Part::Unknown).answers(query);

  scratch.clear();
  if (rules_.filtered) {
    const AnswerIndex& train = graph_.index(Part::Train);
    const auto known =
        slice(std::span(typed ? poolPositions_ : train.answerLists().items), train.find(query));
    if (unknown.empty()) return {pool, poolSize, known};
    scratch.assign(known.begin(), known.end());
  } else {
    scratch.push_back(positionOf(answer));
    if (unknown.empty()) return {pool, poolSize, scratch};
  }

  thread_local std::vector<int> unknownPositions;
  unknownPositions.clear();
  for (const Id entity : unknown) {
    const int position = positionOf(entity);
    if (!typed || (position < poolSize && pool[position] == entity)) unknownPositions.push_back(position);
  }
  mergeInto(scratch, unknownPositions);
  return {pool, poolSize, scratch};
}

std::vector<Fact> NegativeSampler::listCorruptions(const Fact& fact, Side side) const {
  if (graph_.partOf(fact) != Part::Train)
    fail(ErrorCode::InvalidData, graph_.describe(fact), " is not a training fact.");
  std::vector<int> scratch;
  const CorruptionSet allowed = corruptions(fact.query(side), fact.at(side), scratch);
  if (allowed.size() == 0) {
    fail(ErrorCode::NoNegative, "No negative exists: every other ", side == Side::Head ? "head" : "tail",
         " in ", graph_.describe(fact), " gives a fact that is known or marked unknown.");
  }
  std::vector<Fact> facts(allowed.size());
  for (int i = 0; i < allowed.size(); ++i) facts[i] = Fact::of(fact.query(side), allowed[i]);
  return facts;
}

float NegativeSampler::headChance(Id relation) const {
  const auto heads = static_cast<float>(pool({0, relation, Side::Head}).size());
  const auto tails = static_cast<float>(pool({0, relation, Side::Tail}).size());
  return tails / (heads + tails);
}

}  // namespace triplelab
