#include "kernels/comparator.h"

#include <array>
#include <cmath>

#include "kernels/lanes.h"

namespace triplelab {
namespace {

// A comparison sums one term for each coordinate. A row holds kParts numbers a coordinate, part after part.
template <class T, size_t Parts>
using Coordinate = std::array<T, Parts>;

template <class Coordinate>
struct Slopes {
  Coordinate byQuery;
  Coordinate byCandidate;
};

struct Dot {
  static constexpr Comparison kComparison = Comparison::Dot;
  static constexpr size_t kParts = 1;

  static auto term(const auto& q, const auto& c) { return q[0] * c[0]; }
  static float finish(float sum) { return sum; }

  template <class C, class T>
  static Slopes<C> slopes(const C& q, const C& c, T weight) {
    return {{weight * c[0]}, {weight * q[0]}};
  }
};

struct Manhattan {
  static constexpr Comparison kComparison = Comparison::Manhattan;
  static constexpr size_t kParts = 1;

  static auto term(const auto& q, const auto& c) { return xsimd::abs(q[0] - c[0]); }
  static float finish(float sum) { return -sum; }

  template <class C, class T>
  static Slopes<C> slopes(const C& q, const C& c, T weight) {
    const T zero(0.0F);
    const T pull = xsimd::select(q[0] > c[0], weight, zero) - xsimd::select(q[0] < c[0], weight, zero);
    return {{-pull}, {pull}};
  }
};

struct Euclidean {
  static constexpr Comparison kComparison = Comparison::Euclidean;
  static constexpr size_t kParts = 1;

  static auto term(const auto& q, const auto& c) { return (q[0] - c[0]) * (q[0] - c[0]); }
  static float finish(float sum) { return -std::sqrt(sum); }
  static float weigh(float score, float slope) { return score < 0 ? slope / -score : 0; }

  template <class C, class T>
  static Slopes<C> slopes(const C& q, const C& c, T weight) {
    const T pull = weight * (q[0] - c[0]);
    return {{-pull}, {pull}};
  }
};

struct Moduli {
  static constexpr Comparison kComparison = Comparison::Moduli;
  static constexpr size_t kParts = 2;

  static auto term(const auto& q, const auto& c) {
    const auto re = q[0] - c[0];
    const auto im = q[1] - c[1];
    return xsimd::sqrt(re * re + im * im);
  }
  static float finish(float sum) { return -sum; }

  template <class C, class T>
  static Slopes<C> slopes(const C& q, const C& c, T weight) {
    constexpr float kAgainstZero = 1e-20F;  // At distance zero the slope is zero.
    const T scale = weight / (term(q, c) + kAgainstZero);
    const T re = scale * (q[0] - c[0]);
    const T im = scale * (q[1] - c[1]);
    return {{-re, -im}, {re, im}};
  }
};

template <class Term>
class TermComparator final : public Comparator {
 public:
  Comparison comparison() const override { return Term::kComparison; }

  void score(const float* query, ConstRows candidates, float* scores) const override {
    inGroups(candidates.count, [&]<int N>(int first) { scoreGroup<N>(query, candidates, first, scores); });
  }

  void weigh(std::span<const float> scores, float* slopes) const override {
    if constexpr (requires { Term::weigh(0, 0); }) {
      for (size_t i = 0; i < scores.size(); ++i) slopes[i] = Term::weigh(scores[i], slopes[i]);
    }
  }

  void addQueryGradient(const float* query, std::span<const WeightedRow> candidates, int width,
                        float* gradient) const override {
    addGradient(query, candidates, width, gradient,
                [](const auto& q, const auto& c, auto weight) { return Term::slopes(q, c, weight).byQuery; });
  }

  void addCandidateGradient(const float* candidate, std::span<const WeightedRow> queries, int width,
                            float* gradient) const override {
    addGradient(candidate, queries, width, gradient,
                [](const auto& c, const auto& q, auto weight) { return Term::slopes(q, c, weight).byCandidate; });
  }

  void addBothGradients(const float* query, ConstRows candidates, const float* weights, float* queryGradient,
                        Rows candidateGradients) const override {
    const int length = candidates.width / kParts;
    for (int j = 0; j < candidates.count; ++j) {
      const float weight = weights[j];
      if (weight == 0) continue;
      const float* candidate = candidates[j];
      float* candidateGradient = candidateGradients[j];
      forEachLane(length, [&]<class T>(int i) {
        const auto slopes = Term::slopes(read<T>(query + i, length), read<T>(candidate + i, length), T(weight));
        write(queryGradient + i, length, sum(read<T>(queryGradient + i, length), slopes.byQuery));
        write(candidateGradient + i, length, sum(read<T>(candidateGradient + i, length), slopes.byCandidate));
      });
    }
  }

 private:
  static constexpr int kParts = Term::kParts;

  template <class T>
  static Coordinate<T, kParts> read(const float* at, int length) {
    Coordinate<T, kParts> parts;
    for (int p = 0; p < kParts; ++p, at += length) parts[p] = load<T>(at);
    return parts;
  }

  static void write(float* at, int length, const auto& parts) {
    for (int p = 0; p < kParts; ++p, at += length) store(at, parts[p]);
  }

  template <class C>
  static C sum(C a, const C& b) {
    for (int p = 0; p < kParts; ++p) a[p] += b[p];
    return a;
  }

  // Several rows at a time share the loads of the fixed row and hide the latency of their sums.
  template <class Body>
  static void inGroups(int count, const Body& body) {
    int first = 0;
    for (; first + 4 <= count; first += 4) body.template operator()<4>(first);
    if (count & 2) body.template operator()<2>(first);
    if (count & 1) body.template operator()<1>(count - 1);
  }

  template <int N>
  static void scoreGroup(const float* query, const ConstRows& candidates, int first, float* scores) {
    const int length = candidates.width / kParts;
    std::array<const float*, N> rows{};
    for (int j = 0; j < N; ++j) rows[j] = candidates[first + j];
    std::array<LaneSum, N> sums;
    forEachLane(length, [&]<class T>(int i) {
      const auto q = read<T>(query + i, length);
      for (int j = 0; j < N; ++j) sums[j] += Term::term(q, read<T>(rows[j] + i, length));
    });
    for (int j = 0; j < N; ++j) scores[first + j] = Term::finish(sums[j].total());
  }

  template <class SlopeOf>
  static void addGradient(const float* fixed, std::span<const WeightedRow> others, int width, float* gradient,
                          const SlopeOf& slopeOf) {
    const int length = width / kParts;
    inGroups(countOf(others), [&]<int N>(int first) {
      std::array<WeightedRow, N> group{};
      for (int j = 0; j < N; ++j) group[j] = others[first + j];
      forEachLane(length, [&]<class T>(int i) {
        const auto own = read<T>(fixed + i, length);
        auto total = read<T>(gradient + i, length);
        for (const WeightedRow& other : group) {
          total = sum(total, slopeOf(own, read<T>(other.row + i, length), T(other.weight)));
        }
        write(gradient + i, length, total);
      });
    });
  }
};

}  // namespace

const Comparator& Comparator::of(Comparison comparison) {
  static const TermComparator<Dot> dot;
  static const TermComparator<Manhattan> manhattan;
  static const TermComparator<Euclidean> euclidean;
  static const TermComparator<Moduli> moduli;
  static const std::array<const Comparator*, 4> all{&dot, &manhattan, &euclidean, &moduli};
  return *all[static_cast<size_t>(comparison)];
}

}  // namespace triplelab
