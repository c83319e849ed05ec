#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/rows.h"

namespace triplelab {

// Which rank an answer gets among the candidates that tie with it: the mean, the best or the worst.
enum class Ties : uint8_t { Realistic, Optimistic, Pessimistic };

// How an answer fares against its rivals, which never include the answer itself.
struct Standing {
  int better = 0;
  int tied = 0;
  int rivals = 0;

  template <class Score>
  void count(Score rival, Score answer) {
    better += rival > answer ? 1 : 0;
    tied += rival == answer ? 1 : 0;
    ++rivals;
  }

  double rank(Ties ties) const;
  Standing operator-(const Standing& part) const {
    return {better - part.better, tied - part.tied, rivals - part.rivals};
  }
  bool operator==(const Standing&) const = default;
};

// Raw: against all other entities. Filtered: against those that are not known answers too.
struct QueryRank {
  Standing raw;
  Standing filtered;

  bool operator==(const QueryRank&) const = default;
};

// Means over queries. MRR is the mean of 1/rank, not 1/MR.
struct RankMetrics {
  double mr = 0;
  double mrr = 0;
  double hits1 = 0;
  double hits3 = 0;
  double hits10 = 0;
};

class RankAverage {
 public:
  void add(double rank);
  // What a uniformly random order of this many candidates would give on average.
  void addChance(int candidates);

  int queries() const { return queries_; }
  RankMetrics mean() const;

 private:
  RankMetrics sum_;
  int queries_ = 0;
};

// `scores` has one finite number for each entity. `known` lists the answers to filter out, and may hold
// `answer`.
QueryRank rankAmong(std::span<const double> scores, Id answer, std::span<const Id> known);

}  // namespace triplelab
