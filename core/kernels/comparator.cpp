#include "kernels/comparator.h"

#include <algorithm>
#include <array>
#include <utility>

#include "kernels/terms.h"

namespace triplelab {
namespace {

// `Group` is how many rows go through a loop together. They share the loads of the fixed row and hide the
// latency of their sums; a term with many parts needs the registers for itself.
template <class Term, int Group = 4>
class TermComparator final : public Comparator {
 public:
  using Comparator::Comparator;

  int queryWidth(int width) const override { return width / kParts * kQueryParts; }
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
          const auto q = read<T, kQueryParts>(query.row + i, length);
          total = sum(total, Term::slopes(q, c, T(Term::term(q, c)), T(query.weight)).byCandidate);
        }
        write(gradient + i, length, total);
      });
      start = gradient;
    });
  }

 private:
  static constexpr int kParts = Term::kCandidateParts;
  static constexpr int kQueryParts = Term::kQueryParts;

  template <class T, int Parts = kParts>
  static std::array<T, Parts> read(const float* at, int length) {
    std::array<T, Parts> parts;
    for (int p = 0; p < Parts; ++p, at += length) parts[p] = load<T>(at);
    return parts;
  }

  static void write(float* at, int length, const auto& parts) {
    for (size_t p = 0; p < parts.size(); ++p, at += length) store(at, parts[p]);
  }

  template <class C>
  static C sum(C a, const C& b) {
    for (size_t p = 0; p < a.size(); ++p) a[p] += b[p];
    return a;
  }

  template <class Body>
  static void inGroups(int count, const Body& body) {
    int first = 0;
    for (; first + Group <= count; first += Group) body.template operator()<Group>(first);
    // Pairs matter where a fact has one negative, which is when the term is cheap.
    if constexpr (kQueryParts == 1) {
      if (count & 2) body.template operator()<2>(std::exchange(first, first + 2));
    }
    for (; first < count; ++first) body.template operator()<1>(first);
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
      const auto q = read<T, kQueryParts>(query + i, length);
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
      const auto q = read<T, kQueryParts>(query + i, length);
      auto total = read<T, kQueryParts>(queryGradient + i, length);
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
  using namespace terms;
  static const TermComparator<Dot> dot(Comparison::Dot);
  static const TermComparator<Manhattan> manhattan(Comparison::Manhattan);
  static const TermComparator<Euclidean> euclidean(Comparison::Euclidean);
  static const TermComparator<Moduli> moduli(Comparison::Moduli);
  static const TermComparator<Scaled> scaled(Comparison::Scaled);
  static const TermComparator<Box> box(Comparison::Box);
  static const TermComparator<Bands<NegatedSum>, 2> bands(Comparison::Bands);
  static const TermComparator<Bands<NegatedRoot>, 2> euclideanBands(Comparison::EuclideanBands);
  static const std::array<const Comparator*, 8> all{&dot,    &manhattan, &euclidean, &moduli,
                                                    &scaled, &box,       &bands,     &euclideanBands};
  return *all[static_cast<size_t>(comparison)];
}

}  // namespace triplelab
