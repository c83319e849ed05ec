#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "base/radix_sort.h"
#include "graph/fact.h"

namespace triplelab {

// The head and tail queries of some facts, sorted by side and relation.
struct RankedQueries {
  explicit RankedQueries(std::span<const Fact> facts) : slots(2 * facts.size()) {
    const auto queryAt = [&](int slot) { return facts[slot / 2].query(static_cast<Side>(slot % 2)); };
    std::iota(slots.begin(), slots.end(), 0);
    std::vector<int> scratch;
    radixSort(slots, scratch, [&](int slot) { return queryAt(slot).group(); });
    for (const int slot : slots) {
      queries.push_back(queryAt(slot));
      answers.push_back(facts[slot / 2].at(queries.back().side));
    }
  }

  // Where each query's result goes: fact i has slot 2i for its head query and 2i + 1 for its tail query.
  std::vector<int> slots;
  std::vector<Query> queries;
  std::vector<Id> answers;
};

}  // namespace triplelab
