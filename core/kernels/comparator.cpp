#include "kernels/comparator.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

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
  static constexpr bool kSlopesNeedTerm = false;

  static auto term(const auto& q, const auto& c) { return q[0] * c[0]; }
  static float finish(float sum) { return sum; }

  template <class C, class T>
  static Slopes<C> slopes(const C& q, const C& c, T /*term*/, T weight) {
    return {{weight * c[0]}, {weight * q[0]}};
  }
};

struct Manhattan {
  static constexpr Comparison kComparison = Comparison::Manhattan;
  static constexpr size_t kParts = 1;
  static constexpr bool kSlopesNeedTerm = false;

  static auto term(const auto& q, const auto& c) { return xsimd::abs(q[0] - c[0]); }
  static float finish(float sum) { return -sum; }

  template <class C, class T>
  static Slopes<C> slopes(const C& q, const C& c, T /*term*/, T weight) {
    const T zero(0.0F);
    const T pull = xsimd::select(q[0] > c[0], weight, zero) - xsimd::select(q[0] < c[0], weight, zero);
    return {{-pull}, {pull}};
  }
};

struct Euclidean {
  static constexpr Comparison kComparison = Comparison::Euclidean;
  static constexpr size_t kParts = 1;
  static constexpr bool kSlopesNeedTerm = false;

  static auto term(const auto& q, const auto& c) { return (q[0] - c[0]) * (q[0] - c[0]); }
  static float finish(float sum) { return -std::sqrt(sum); }
  static float weigh(float score, float slope) { return score < 0 ? slope / -score : 0; }

  template <class C, class T>
  static Slopes<C> slopes(const C& q, const C& c, T /*term*/, T weight) {
    const T pull = weight * (q[0] - c[0]);
    return {{-pull}, {pull}};
  }
};

struct Moduli {
  static constexpr Comparison kComparison = Comparison::Moduli;
  static constexpr size_t kParts = 2;
  static constexpr bool kSlopesNeedTerm = true;

  static auto term(const auto& q, const auto& c) {
    const auto re = q[0] - c[0];
    const auto im = q[1] - c[1];
    return xsimd::sqrt(re * re + im * im);
  }
  static float finish(float sum) { return -sum; }

  template <class C, class T>
  static Slopes<C> slopes(const C& q, const C& c, T modulus, T weight) {
    constexpr float kAgainstZero = 1e-20F;  // At distance zero the slope is zero.
    const T scale = weight / (modulus + kAgainstZero);
    const T re = scale * (q[0] - c[0]);
    const T im = scale * (q[1] - c[1]);
    return {{-re, -im}, {re, im}};
  }
};

template <class Term>
class TermComparator final : public Comparator {
 public:
  Comparison comparison() const override { return Term::kComparison; }

  int memoWidth(int width) const override { return Term::kSlopesNeedTerm ? width / kParts : 0; }

  void score(const float* query, ConstRows candidates, float* scores, float* memo) const override {
    inGroups(candidates.count,
             [&]<int N>(int first) { scoreGroup<N>(query, candidates, first, scores, memo); });
  }

  void weigh(std::span<const float> scores, float* slopes) const override {
    if constexpr (requires { Term::weigh(0, 0); }) {
      for (size_t i = 0; i < scores.size(); ++i) slopes[i] = Term::weigh(scores[i], slopes[i]);
    }
  }

  void backward(const float* query, ConstRows candidates, const float* weights, const float* memo,
                float* queryGradient, Rows candidateGradients) const override {
    inGroups(candidates.count, [&]<int N>(int first) {
      if (std::all_of(weights + first, weights + first + N, [](float weight) { return weight == 0; })) return;
      if (candidateGradients.count > 0) {
        backwardGroup<N, true>(query, candidates, first, weights, memo, queryGradient, candidateGradients);
      } else {
        backwardGroup<N, false>(query, candidates, first, weights, memo, queryGradient, candidateGradients);
      }
    });
  }

  void addCandidateGradient(const float* candidate, std::span<const WeightedRow> queries, int width,
                            const float* start, float* gradient) const override {
    const int length = width / kParts;
    inGroups(countOf(queries), [&]<int N>(int first) {
      std::array<WeightedRow, N> group{};
      for (int j = 0; j < N; ++j) group[j] = queries[first + j];
      forEachLane(length, [&]<class T>(int i) {
        const auto c = read<T>(candidate + i, length);
        auto total = read<T>(start + i, length);
        for (const WeightedRow& query : group) {
          const auto q = read<T>(query.row + i, length);
          total = sum(total, Term::slopes(q, c, T(Term::term(q, c)), T(query.weight)).byCandidate);
        }
        write(gradient + i, length, total);
      });
      start = gradient;
    });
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

  template <int N, class Float>
  static std::array<Float*, N> rowsFrom(const RowsOf<Float>& rows, int first) {
    std::array<Float*, N> group{};
    for (int j = 0; j < N; ++j) group[j] = rows[first + j];
    return group;
  }

  // A group's memo holds the terms in the order that the loops meet them.
  template <int N>
  static void scoreGroup(const float* query, const ConstRows& candidates, int first, float* scores,
                         float* memo) {
    const int length = candidates.width / kParts;
    const auto rows = rowsFrom<N>(candidates, first);
    float* kept = Term::kSlopesNeedTerm && memo ? memo + static_cast<ptrdiff_t>(first) * length : nullptr;
    std::array<LaneSum, N> sums;
    forEachLane(length, [&]<class T>(int i) {
      const auto q = read<T>(query + i, length);
      std::array<T, N> terms;
      for (int j = 0; j < N; ++j) sums[j] += terms[j] = Term::term(q, read<T>(rows[j] + i, length));
      if (!kept) return;
      for (const T term : terms) store(std::exchange(kept, kept + kFloatsIn<T>), term);
    });
    for (int j = 0; j < N; ++j) scores[first + j] = Term::finish(sums[j].total());
  }

  template <int N, bool ToCandidates>
  static void backwardGroup(const float* query, const ConstRows& candidates, int first, const float* weights,
                            const float* memo, float* queryGradient, const Rows& candidateGradients) {
    const int length = candidates.width / kParts;
    const auto rows = rowsFrom<N>(candidates, first);
    const auto gradients = ToCandidates ? rowsFrom<N>(candidateGradients, first) : std::array<float*, N>{};
    std::array<float, N> factors{};
    for (int j = 0; j < N; ++j) factors[j] = weights[first + j];
    const float* kept = Term::kSlopesNeedTerm ? memo + static_cast<ptrdiff_t>(first) * length : nullptr;
    forEachLane(length, [&]<class T>(int i) {
      const auto q = read<T>(query + i, length);
      auto total = read<T>(queryGradient + i, length);
      for (int j = 0; j < N; ++j) {
        const T term = Term::kSlopesNeedTerm ? load<T>(std::exchange(kept, kept + kFloatsIn<T>)) : T(0.0F);
        const auto slopes = Term::slopes(q, read<T>(rows[j] + i, length), term, T(factors[j]));
        total = sum(total, slopes.byQuery);
        if (ToCandidates)
          write(gradients[j] + i, length, sum(read<T>(gradients[j] + i, length), slopes.byCandidate));
      }
      write(queryGradient + i, length, total);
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
