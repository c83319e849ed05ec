#include "kernels/screen.h"

#include <algorithm>
#include <cmath>

#include "support.h"

namespace triplelab {
namespace {

constexpr int kCandidates = 203;

// Returns how many pairs were left undecided.
int checkVerdicts(Comparison comparison, const Matrix& queries, const Matrix& candidates) {
  const Comparator& comparator = Comparator::of(comparison);
  const int width = candidates.rows().width;
  Screen screen(comparison, kCandidates, width, Extent::of(candidates.rows()));
  screen.setCandidates(0, candidates.rows());
  std::vector<float> targets(Screen::kQueries);
  for (int i = 0; i < Screen::kQueries; ++i)
    targets[i] = comparator.scorePair(queries.rows()[i], candidates.rows()[i], width);
  Screen::QueryTile tile;
  screen.prepare(queries.rows(), targets.data(), tile);
  std::array<Screen::Verdict, Screen::kQueries> verdicts;
  screen.sift(tile, {0, kCandidates}, verdicts);

  int undecided = 0;
  for (int i = 0; i < Screen::kQueries; ++i) {
    int better = 0;
    for (Id id = 0; id < kCandidates; ++id) {
      if (std::ranges::count(verdicts[i].undecided, id) > 0) continue;
      const float score = comparator.scorePair(queries.rows()[i], candidates.rows()[id], width);
      EXPECT_NE(score, targets[i]) << "a tie was decided";
      better += score > targets[i] ? 1 : 0;
    }
    EXPECT_EQ(verdicts[i].better, better);
    undecided += countOf(verdicts[i].undecided);
  }
  return undecided;
}

class ScreenTest : public testing::TestWithParam<Comparison> {};

INSTANTIATE_TEST_SUITE_P(All, ScreenTest,
                         testing::Values(Comparison::Dot, Comparison::Manhattan, Comparison::Euclidean,
                                         Comparison::Moduli));

TEST_P(ScreenTest, DecidesNearlyAllRivalsOfAGoodAnswer) {
  const Matrix candidates = randomMatrix(kCandidates, 64, 2);
  Matrix queries = randomMatrix(Screen::kQueries, 64, 1);
  for (size_t i = 0; i < queries.values().size(); ++i) queries.values()[i] += candidates.values()[i];
  EXPECT_LT(checkVerdicts(GetParam(), queries, candidates), Screen::kQueries * kCandidates / 15);
}

TEST_P(ScreenTest, IsNeverWrongAtAnyScale) {
  uint64_t seed = 0;
  for (const int width : {2, 7, 33, 300}) {
    if (width % 2 != 0 && GetParam() == Comparison::Moduli) continue;
    for (const float scale : {0.0F, 1e-30F, 1e-10F, 1.0F, 1e8F}) {
      for (const float queryScale : {0.0F, 1e-3F, 1.0F, 3.0F, 1e4F}) {
        SCOPED_TRACE(concat("width ", width, ", scale ", scale, ", queries ", queryScale));
        seed += 2;
        checkVerdicts(GetParam(), randomMatrix(Screen::kQueries, width, seed, scale * queryScale),
                      randomMatrix(kCandidates, width, seed + 1, scale));
      }
    }
  }
}

TEST_P(ScreenTest, IsNeverWrongOnNearTies) {
  for (uint64_t seed = 0; seed < 40; ++seed) {
    // Copies of five rows, moved by about one integer unit or less, and sometimes far from the origin.
    const int width = 2 + 2 * static_cast<int>(seed % 3);
    const Matrix originals = randomMatrix(5, width, seed);
    Matrix candidates =
        randomMatrix(kCandidates, width, seed + 100, std::pow(0.3F, static_cast<float>(5 + seed % 8)));
    for (size_t i = 0; i < candidates.values().size(); ++i) {
      candidates.values()[i] +=
          originals.values()[i % originals.values().size()] + (seed % 5 == 0 ? 100.0F : 0.0F);
    }
    checkVerdicts(GetParam(), randomMatrix(Screen::kQueries, width, seed + 200), candidates);
  }
}

TEST_P(ScreenTest, DoesNotOverflowOnExtremeRows) {
  Matrix rows = randomMatrix(kCandidates, 512, 9);
  for (int i = 0; i < kCandidates; i += 2) std::ranges::fill(rows.rows().row(i), i % 4 == 0 ? 4.0F : -4.0F);
  Matrix queries(Screen::kQueries, 512);
  std::ranges::copy(rows.values().subspan(512, queries.values().size()), queries.values().begin());
  checkVerdicts(GetParam(), queries, rows);
}

}  // namespace
}  // namespace triplelab
