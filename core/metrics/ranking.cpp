#include "metrics/ranking.h"

#include <cmath>
#include <numbers>

namespace triplelab {
namespace {

// 1 + 1/2 + … + 1/n
double harmonic(int n) {
  constexpr int kSummedUpTo = 100;  // From here on the series below is exact to double precision.
  if (n > kSummedUpTo) {
    const double inverse = 1.0 / n;
    const double square = inverse * inverse;
    return std::log(n) + std::numbers::egamma + inverse / 2 - square / 12 + square * square / 120;
  }
  double sum = 0;
  for (int i = 1; i <= n; ++i) sum += 1.0 / i;
  return sum;
}

}  // namespace

double Standing::rank(Ties ties) const {
  if (ties == Ties::Optimistic) return 1 + better;
  return 1 + better + (ties == Ties::Pessimistic ? tied : tied / 2.0);
}

void RankAverage::add(double rank) {
  ++queries_;
  sum_.mr += rank;
  sum_.mrr += 1 / rank;
  sum_.hits1 += rank <= 1 ? 1 : 0;
  sum_.hits3 += rank <= 3 ? 1 : 0;
  sum_.hits10 += rank <= 10 ? 1 : 0;
}

void RankAverage::addChance(int candidates) {
  const double n = candidates;
  ++queries_;
  sum_.mr += (n + 1) / 2;
  sum_.mrr += harmonic(candidates) / n;
  sum_.hits1 += 1 / n;
  sum_.hits3 += std::min(1.0, 3 / n);
  sum_.hits10 += std::min(1.0, 10 / n);
}

RankMetrics RankAverage::mean() const {
  const double n = queries_;
  return {sum_.mr / n, sum_.mrr / n, sum_.hits1 / n, sum_.hits3 / n, sum_.hits10 / n};
}

QueryRank rankAmong(std::span<const double> scores, Id answer, std::span<const Id> known) {
  Standing raw;
  Standing excused;
  for (Id rival = 0; rival < countOf(scores); ++rival) {
    if (rival != answer) raw.count(scores[rival], scores[answer]);
  }
  for (const Id rival : known) {
    if (rival != answer) excused.count(scores[rival], scores[answer]);
  }
  return {raw, raw - excused};
}

}  // namespace triplelab
