#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "base/rows.h"

namespace triplelab {

// Limits on a graph. An id fits in 20 bits, so a fact fits in one 64-bit key.
constexpr int kMaxLabels = 1'000'000;
constexpr int kMaxFacts = 5'000'000;
constexpr int kIdBits = 20;
constexpr uint64_t kIdMask = (1 << kIdBits) - 1;

// The place in a fact that a query asks for, or that a negative replaces.
enum class Side : uint8_t { Head, Tail };

constexpr Side opposite(Side side) { return side == Side::Head ? Side::Tail : Side::Head; }

// relation(anchor, ?) when the side is Tail, and relation(?, anchor) when it is Head.
struct Query {
  Id anchor = 0;
  Id relation = 0;
  Side side = Side::Tail;

  // These order by side and relation, and then by anchor.
  uint64_t group() const { return static_cast<uint64_t>(side) << kIdBits | relation; }
  uint64_t key() const { return group() << kIdBits | anchor; }

  static Query fromKey(uint64_t key) {
    return {static_cast<Id>(key & kIdMask), static_cast<Id>(key >> kIdBits & kIdMask),
            static_cast<Side>(key >> 2 * kIdBits)};
  }

  bool operator==(const Query&) const = default;
};

struct Fact {
  Id head = 0;
  Id relation = 0;
  Id tail = 0;

  static Fact of(const Query& query, Id answer) {
    if (query.side == Side::Tail) return {query.anchor, query.relation, answer};
    return {answer, query.relation, query.anchor};
  }

  static Fact fromKey(uint64_t key) {
    return of(Query::fromKey(key >> kIdBits), static_cast<Id>(key & kIdMask));
  }

  Id at(Side side) const { return side == Side::Head ? head : tail; }
  Query query(Side side) const { return {at(opposite(side)), relation, side}; }
  uint64_t key(Side side = Side::Tail) const { return query(side).key() << kIdBits | at(side); }

  auto operator<=>(const Fact&) const = default;
};

// By relation, head and tail.
inline std::vector<Fact> everyFact(int entities, int relations) {
  std::vector<Fact> facts(static_cast<size_t>(relations) * entities * entities);
  for (int i = 0; i < countOf(facts); ++i)
    facts[i] = {i / entities % entities, i / entities / entities, i % entities};
  return facts;
}

}  // namespace triplelab
