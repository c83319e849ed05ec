#include "graph/answer_index.h"

#include <algorithm>
#include <functional>

#include "base/radix_sort.h"
#include "base/sorted.h"

namespace triplelab {

AnswerIndex::AnswerIndex(std::span<const Fact> facts) {
  std::vector<uint64_t> pairs;
  std::vector<uint64_t> scratch;
  answers_.items.reserve(2 * facts.size());
  for (const Side side : {Side::Head, Side::Tail}) {
    pairs.clear();
    for (const Fact& fact : facts) pairs.push_back(fact.key(side));
    radixSort(pairs, scratch, std::identity());
    for (size_t i = 0; i < pairs.size(); ++i) {
      const uint64_t query = pairs[i] >> kIdBits;
      answers_.items.push_back(static_cast<Id>(pairs[i] & kIdMask));
      if (i + 1 < pairs.size() && pairs[i + 1] >> kIdBits == query) continue;
      keys_.push_back(query);
      answers_.endList();
    }
  }
}

int AnswerIndex::firstFrom(uint64_t key) const {
  return countLeading(queryCount(), [&](int i) { return keys_[i] < key; });
}

Range AnswerIndex::find(const Query& query) const {
  const int i = firstFrom(query.key());
  return i < queryCount() && keys_[i] == query.key() ? answers_.range(i) : Range{};
}

bool AnswerIndex::contains(const Fact& fact) const {
  return std::ranges::binary_search(answers(fact.query(Side::Tail)), fact.tail);
}

Range AnswerIndex::queriesOf(Id relation, Side side) const {
  return {firstFrom(Query{0, relation, side}.key()), firstFrom(Query{0, relation + 1, side}.key())};
}

}  // namespace triplelab
