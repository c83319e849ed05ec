#pragma once

#include <span>
#include <vector>

#include "base/ragged.h"
#include "graph/fact.h"

namespace triplelab {

// The distinct head and tail queries of a set of facts, in key order, each with its answers in ascending
// order.
class AnswerIndex {
 public:
  AnswerIndex() = default;
  explicit AnswerIndex(std::span<const Fact> facts);

  int queryCount() const { return countOf(keys_); }
  Query query(int i) const { return Query::fromKey(keys_[i]); }
  const Ragged<Id>& answerLists() const { return answers_; }

  // Where the query's answers stand in answerLists().items; empty if it has none.
  Range find(const Query& query) const;
  std::span<const Id> answers(const Query& query) const {
    return slice(std::span(answers_.items), find(query));
  }
  bool contains(const Fact& fact) const;

  // The queries that ask for this side of this relation.
  Range queriesOf(Id relation, Side side) const;

 private:
  int firstFrom(uint64_t key) const;

  std::vector<uint64_t> keys_;
  Ragged<Id> answers_;
};

}  // namespace triplelab
