#pragma once

#include <algorithm>
#include <iterator>
#include <span>
#include <vector>

#include "base/rows.h"

namespace triplelab {

// How many of 0 … count − 1 pass a test that holds up to some point and fails from there on.
// A binary search without the branch, which random keys would mispredict half the time.
template <class Test>
int countLeading(int count, const Test& passes) {
  if (count == 0) return 0;
  int base = 0;
  while (count > 1) {
    const int half = count / 2;
    base += passes(base + half - 1) ? half : 0;
    count -= half;
  }
  return base + (passes(base) ? 1 : 0);
}

inline int positionIn(std::span<const Id> sorted, Id id) {
  return countLeading(countOf(sorted), [&](int i) { return sorted[i] < id; });
}

inline bool isAmong(std::span<const Id> sorted, Id id) {
  const int position = positionIn(sorted, id);
  return position < countOf(sorted) && sorted[position] == id;
}

// Visits the positions in `sorted` of the ids that `others` has too, in order. Costs little if either is
// short.
template <class Visit>
void forEachShared(std::span<const Id> sorted, std::span<const Id> others, const Visit& visit) {
  if (others.size() > sorted.size()) {
    for (int i = 0; i < countOf(sorted); ++i) {
      if (std::ranges::binary_search(others, sorted[i])) visit(i);
    }
    return;
  }
  for (const Id id : others) {
    const int position = positionIn(sorted, id);
    if (position < countOf(sorted) && sorted[position] == id) visit(position);
  }
}

// Moves the `count` ids with the highest scores to the front, in order, and returns them. Of equal scores the
// lower id comes first.
inline std::span<Id> sortBest(std::span<Id> ids, std::span<const float> scores, int count) {
  count = std::min(count, countOf(ids));
  std::ranges::partial_sort(ids, ids.begin() + count, {}, [&](Id id) { return std::pair(-scores[id], id); });
  return ids.first(count);
}

// Adds the ids that `sorted` lacks, keeping it in order.
inline void mergeInto(std::vector<Id>& sorted, std::span<const Id> more) {
  if (more.empty()) return;
  thread_local std::vector<Id> merged;
  merged.clear();
  std::ranges::set_union(sorted, more, std::back_inserter(merged));
  sorted.swap(merged);
}

}  // namespace triplelab
