#include <algorithm>

#include "kernels/matmul.h"
#include "kernels/reference.h"
#include "support.h"

namespace triplelab {
namespace {

class ComparatorTest : public testing::TestWithParam<Comparison> {
 protected:
  const Comparator& comparator() const { return Comparator::of(GetParam()); }
};

INSTANTIATE_TEST_SUITE_P(All, ComparatorTest,
                         testing::Values(Comparison::Dot, Comparison::Manhattan, Comparison::Euclidean,
                                         Comparison::Moduli));

TEST_P(ComparatorTest, ScoresMatchTheReference) {
  for (const int width : {2, 6, 8, 14, 70}) {
    const Matrix query = randomMatrix(1, width, 1);
    const Matrix candidates = randomMatrix(11, width, 2);
    std::vector<float> scores(11);
    comparator().score(query.rows()[0], candidates.rows(), scores.data());
    for (int j = 0; j < 11; ++j) {
      const double expected = reference::compare(GetParam(), asDoubles(query.values()), asDoubles(candidates.rows().row(j)));
      EXPECT_NEAR(scores[j], expected, 1e-6 * width);
      EXPECT_EQ(scores[j], comparator().scorePair(query.rows()[0], candidates.rows()[j], width));
    }
  }
}

TEST_P(ComparatorTest, AllThreeGradientsMatchFiniteDifferences) {
  constexpr int kWidth = 14;
  constexpr int kCount = 7;
  const Matrix query = randomMatrix(1, kWidth, 3);
  const Matrix candidates = randomMatrix(kCount, kWidth, 4);
  const Matrix slopes = randomMatrix(1, kCount, 5);
  std::vector<float> scores(kCount);
  std::vector<float> weights(slopes.values().begin(), slopes.values().end());
  comparator().score(query.rows()[0], candidates.rows(), scores.data());
  comparator().weigh(scores, weights.data());

  Matrix byQuery(2, kWidth);
  Matrix byCandidate(kCount, kWidth);
  Matrix byCandidateFused(kCount, kWidth);
  std::vector<WeightedRow> pairs;
  for (int j = 0; j < kCount; ++j) {
    pairs.push_back({candidates.rows()[j], weights[j]});
    const WeightedRow pair{query.rows()[0], weights[j]};
    comparator().addCandidateGradient(candidates.rows()[j], {&pair, 1}, kWidth, byCandidate.rows()[j]);
  }
  comparator().addQueryGradient(query.rows()[0], pairs, kWidth, byQuery.rows()[0]);
  comparator().addBothGradients(query.rows()[0], candidates.rows(), weights.data(), byQuery.rows()[1], byCandidateFused.rows());

  std::vector<double> q = asDoubles(query.values());
  std::vector<double> c = asDoubles(candidates.values());
  const auto total = [&] {
    double sum = 0;
    for (size_t j = 0; j < kCount; ++j) {
      sum += slopes.values()[j] * reference::compare(GetParam(), q, std::span(c).subspan(j * kWidth, kWidth));
    }
    return sum;
  };
  for (size_t i = 0; i < byQuery.values().size(); ++i) EXPECT_NEAR(byQuery.values()[i], slopeOf(total, q[i % kWidth]), 2e-5);
  for (size_t i = 0; i < c.size(); ++i) {
    EXPECT_NEAR(byCandidate.values()[i], slopeOf(total, c[i]), 2e-5);
    EXPECT_NEAR(byCandidateFused.values()[i], slopeOf(total, c[i]), 2e-5);
  }
}

TEST_P(ComparatorTest, DistanceExactlyZeroHasAFiniteGradient) {
  const Matrix row = randomMatrix(1, 10, 6);
  const float score = comparator().scorePair(row.rows()[0], row.rows()[0], 10);
  float weight = 1;
  comparator().weigh({&score, 1}, &weight);
  const WeightedRow pair{row.rows()[0], weight};
  Matrix gradients(4, 10);
  comparator().addQueryGradient(row.rows()[0], {&pair, 1}, 10, gradients.rows()[0]);
  comparator().addCandidateGradient(row.rows()[0], {&pair, 1}, 10, gradients.rows()[1]);
  comparator().addBothGradients(row.rows()[0], row.rows(), &weight, gradients.rows()[2], gradients.rows().slice({3, 4}));
  for (size_t i = 0; i < gradients.values().size(); ++i) {
    EXPECT_EQ(gradients.values()[i], comparator().isDistance() ? 0 : row.values()[i % 10]);
  }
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
      EXPECT_NEAR(plain.values()[i], reference::productEntry(left.rows(), right.rows(), i / columns, i % columns), 3e-7 * depth);
    }
  }
}

}  // namespace
}  // namespace triplelab
