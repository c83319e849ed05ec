#include <algorithm>

#include "kernels/approximations.h"
#include "kernels/matmul.h"
#include "kernels/reference.h"
#include "support.h"

namespace triplelab {
namespace {

class ComparatorTest : public testing::TestWithParam<Comparison> {
 protected:
  static const Comparator& comparator() { return Comparator::of(GetParam()); }

  // A half-width is never negative.
  static Matrix queryFor(int width, uint64_t seed) {
    Matrix query = randomMatrix(1, comparator().queryWidth(width), seed);
    for (int i = 0; i < query.rows().width && GetParam() >= Comparison::Box; ++i) {
      if (i / width % 2 == 1) query.values()[i] = std::abs(query.values()[i]);
    }
    return query;
  }
};

INSTANTIATE_TEST_SUITE_P(All, ComparatorTest,
                         testing::Values(Comparison::Dot, Comparison::Manhattan, Comparison::Euclidean,
                                         Comparison::Moduli, Comparison::Scaled, Comparison::Box,
                                         Comparison::Bands, Comparison::EuclideanBands));

TEST_P(ComparatorTest, ScoresMatchTheReference) {
  for (const int width : {2, 6, 8, 14, 70}) {
    const Matrix query = queryFor(width, 1);
    const Matrix candidates = randomMatrix(11, width, 2);
    std::vector<float> scores(11);
    comparator().score(query.rows()[0], candidates.rows(), scores.data());
    for (int j = 0; j < 11; ++j) {
      const double expected =
          reference::compare(GetParam(), asDoubles(query.values()), asDoubles(candidates.rows().row(j)));
      EXPECT_NEAR(scores[j], expected, 1e-6 * (width + std::abs(expected)));
      EXPECT_EQ(scores[j], comparator().scorePair(query.rows()[0], candidates.rows()[j], width));
    }
  }
}

struct Gradients {
  Matrix byQuery;  // Alone, and together with the candidates'.
  Matrix byCandidate;
  Matrix byCandidateFused;
};

Gradients gradientsOf(const Comparator& comparator, const float* query, ConstRows candidates,
                      std::vector<float> slopes) {
  const int width = candidates.width;
  std::vector<float> scores(candidates.count);
  Matrix memo(candidates.count, comparator.memoWidth(width));
  comparator.score(query, candidates, scores.data(), memo.values().data());
  comparator.weigh(scores, slopes.data());

  Gradients result{{2, comparator.queryWidth(width)}, {candidates.count, width}, {candidates.count, width}};
  comparator.backward(query, candidates, slopes.data(), memo.values().data(), result.byQuery.rows()[0], {});
  comparator.backward(query, candidates, slopes.data(), memo.values().data(), result.byQuery.rows()[1],
                      result.byCandidateFused.rows());
  for (int j = 0; j < candidates.count; ++j) {
    const WeightedRow pair{query, slopes[j]};
    comparator.addCandidateGradient(candidates[j], {&pair, 1}, width, result.byCandidate.rows()[j],
                                    result.byCandidate.rows()[j]);
  }
  return result;
}

TEST_P(ComparatorTest, GradientsMatchFiniteDifferences) {
  constexpr int kWidth = 14;
  constexpr int kCount = 7;
  const Matrix query = queryFor(kWidth, 3);
  const Matrix candidates = randomMatrix(kCount, kWidth, 4);
  const std::vector<float> slopes{0.5F, -1, 0, 2, 0, 0, -0.3F};
  const auto [byQuery, byCandidate, byCandidateFused] =
      gradientsOf(comparator(), query.rows()[0], candidates.rows(), slopes);

  std::vector<double> q = asDoubles(query.values());
  std::vector<double> c = asDoubles(candidates.values());
  const auto total = [&] {
    double sum = 0;
    for (size_t j = 0; j < kCount; ++j) {
      sum += slopes[j] * reference::compare(GetParam(), q, std::span(c).subspan(j * kWidth, kWidth));
    }
    return sum;
  };
  for (size_t i = 0; i < byQuery.values().size(); ++i)
    EXPECT_NEAR(byQuery.values()[i], slopeOf(total, q[i % q.size()]), 2e-5);
  for (size_t i = 0; i < c.size(); ++i) {
    EXPECT_NEAR(byCandidate.values()[i], slopeOf(total, c[i]), 2e-5);
    EXPECT_NEAR(byCandidateFused.values()[i], slopeOf(total, c[i]), 2e-5);
  }
}

TEST_P(ComparatorTest, DistanceExactlyZeroHasAFiniteGradient) {
  const Matrix row = randomMatrix(1, 10, 6);
  // The query that the row meets exactly: itself, unscaled, in boxes of no width.
  Matrix query(1, comparator().queryWidth(10));
  for (int i = 0; i < query.rows().width; ++i) {
    const bool isScale = i / 10 == (GetParam() == Comparison::Scaled ? 1 : 4);
    query.values()[i] = isScale ? 1 : row.values()[i % 10] * (i / 10 % 2 == 0 ? 1 : 0);
  }
  const Gradients gradients = gradientsOf(comparator(), query.rows()[0], row.rows(), {1});
  for (const Matrix* gradient : {&gradients.byQuery, &gradients.byCandidate, &gradients.byCandidateFused}) {
    for (size_t i = 0; i < gradient->values().size(); ++i) {
      EXPECT_EQ(gradient->values()[i], comparator().isDistance() ? 0 : row.values()[i % 10]);
    }
  }
}

TEST(Approximations, StayWithinTheirStatedErrors) {
  const auto expectClose = [](const auto& function, float x, double expected, double error) {
    EXPECT_NEAR(function(x), expected, error * expected) << x;
    EXPECT_EQ(function(Lanes(x)).get(2), function(x));
  };
  for (int i = 0; i <= 4000; ++i) {
    const float share = static_cast<float>(i) / 4000;
    expectClose([](auto x) { return decay(x); }, -40 * share, std::exp(static_cast<double>(-40 * share)),
                3e-6);
    expectClose([](auto x) { return logOnePlus(x); }, share, std::log1p(static_cast<double>(share)), 1e-6);
  }
  EXPECT_EQ(decay(0.0F), 1);
  EXPECT_EQ(decay(kMasked), 0);
}

Matrix transposed(const Matrix& matrix) {
  const ConstRows rows = matrix.rows();
  Matrix result(rows.width, rows.count);
  for (int i = 0; i < rows.count; ++i) {
    for (int j = 0; j < rows.width; ++j) result.rows()[j][i] = rows[i][j];
  }
  return result;
}

TEST(Matmul, MatchesTheReferenceForEveryWayOfPacking) {
  for (const auto& [rows, depth, columns] : {std::tuple(1, 1, 1), {5, 16, 8}, {23, 7, 19}, {6, 600, 9}}) {
    const Matrix left = randomMatrix(rows, depth, 1);
    const Matrix right = randomMatrix(depth, columns, 2);
    PackedFactor byRows;
    byRows.reshape(depth, columns);
    byRows.setRows(0, right.rows().slice({0, depth / 2}));
    byRows.setRows(depth / 2, right.rows().slice({depth / 2, depth}));
    PackedFactor byColumns;
    byColumns.reshape(depth, columns);
    byColumns.setColumns(0, transposed(right).rows());

    Matrix plain = randomMatrix(rows, columns, 3);
    Matrix turned = plain;
    multiply(left.rows(), Transpose::No, byRows, plain.rows());
    multiply(transposed(left).rows(), Transpose::Yes, byColumns, turned.rows());
    EXPECT_TRUE(std::ranges::equal(plain.values(), turned.values()));
    for (int i = 0; i < rows * columns; ++i) {
      EXPECT_NEAR(plain.values()[i],
                  reference::productEntry(left.rows(), right.rows(), i / columns, i % columns), 3e-7 * depth);
    }
  }
}

}  // namespace
}  // namespace triplelab
