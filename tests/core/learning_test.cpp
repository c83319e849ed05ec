#include <algorithm>

#include "formulas.h"
#include "support.h"

namespace triplelab {
namespace {

using Kind = ContrastiveLoss::Kind;

class LossTest : public testing::TestWithParam<ContrastiveLoss> {};

INSTANTIATE_TEST_SUITE_P(All, LossTest,
                         testing::Values(ContrastiveLoss{Kind::CrossEntropy},
                                         ContrastiveLoss{Kind::Margin, 1.5F},
                                         ContrastiveLoss{Kind::Margin, 1.5F, 0, 0.7F},
                                         ContrastiveLoss{Kind::Logistic, 0, -0.5F},
                                         ContrastiveLoss{Kind::Logistic, 0, 2, 1.3F}));

TEST_P(LossTest, MatchesItsFormulaAndFiniteDifferences) {
  for (const auto& counts : {std::pair<size_t, size_t>(1, 1), {1, 16}, {6, 11}, {2, 0}, {0, 3}}) {
    const size_t answers = counts.first;
    const Matrix scores = randomMatrix(1, static_cast<int>(answers + counts.second), answers, 2);
    std::vector<float> slopes(scores.values().size());
    const float loss = GetParam()({scores.values().first(answers), slopes.data()},
                                  {scores.values().subspan(answers), slopes.data() + answers}, 3);

    std::vector<double> exact = asDoubles(scores.values());
    const formulas::Row row(exact);
    const std::vector<double> weights =
        formulas::negativeWeights(row.subspan(answers), GetParam().temperature);
    const auto formula = [&] {
      return formulas::loss(GetParam(), row.first(answers), row.subspan(answers), weights, 3);
    };
    EXPECT_NEAR(loss, formula(), 1e-5);
    for (size_t i = 0; i < exact.size(); ++i) EXPECT_NEAR(slopes[i], slopeOf(formula, exact[i]), 1e-5);
  }
}

TEST_P(LossTest, MaskedNegativesTakeNoPart) {
  const auto run = [](const std::vector<float>& negatives) {
    const float answer = 0.3F;
    std::vector<float> result(2 + negatives.size());
    result[0] = GetParam()({{&answer, 1}, &result[1]}, {negatives, result.data() + 2}, 1);
    return result;
  };
  const std::vector<float> plain = run({0.5F});
  EXPECT_EQ(run({kMasked, kMasked, 0.5F, kMasked, kMasked}),
            (std::vector<float>{plain[0], plain[1], 0, 0, plain[2], 0, 0}));
  const std::vector<float> alone = run({});
  EXPECT_EQ(run({kMasked}), (std::vector<float>{alone[0], alone[1], 0}));
}

TEST_P(LossTest, StaysFiniteOnHugeScoresAndShowsNaN) {
  std::vector<float> scores{-1e20F, 1e20F, -1e20F, 0, 1e20F, 3};
  std::vector<float> slopes(scores.size());
  const auto run = [&] {
    return GetParam()({{scores.data(), 1}, slopes.data()}, {std::span(scores).subspan(1), &slopes[1]}, 1);
  };
  EXPECT_TRUE(std::isfinite(run()));
  for (const float slope : slopes) EXPECT_LE(std::abs(slope), 1);
  scores[2] = std::nanf("");
  EXPECT_TRUE(std::isnan(run()));
}

// Three steps on five numbers: four in lanes, and one left over.
void expectSteps(Optimiser::Kind kind, const std::function<double(double, int)>& changeFor) {
  Optimiser optimiser(kind, 0.1F);
  std::vector<float> row(5, 1);
  std::vector<float> state(10);
  double expected = 1;
  int step = 0;
  for (const float slope : {0.5F, -2.0F, 0.25F}) {
    optimiser.beginStep(step);
    EXPECT_TRUE(optimiser.update(row.data(), state.data(), std::vector<float>(5, slope).data(), 5));
    expected -= 0.1 * changeFor(slope, ++step);
    for (const float value : row) EXPECT_NEAR(value, expected, 2e-6);
  }
}

TEST(Optimiser, FollowsTheTextbookUpdates) {
  expectSteps(Optimiser::Kind::Sgd, [](double slope, int) { return slope; });
  expectSteps(Optimiser::Kind::Adagrad, [squares = 0.0](double slope, int) mutable {
    return slope / std::sqrt(squares += slope * slope);
  });
  expectSteps(Optimiser::Kind::Adam, [m = 0.0, v = 0.0](double slope, int step) mutable {
    m = 0.9 * m + 0.1 * slope;
    v = 0.999 * v + 0.001 * slope * slope;
    return m / (1 - std::pow(0.9, step)) / std::sqrt(v / (1 - std::pow(0.999, step)));
  });
}

TEST(Optimiser, KeepsANumberThatWouldDiverge) {
  for (const size_t place : {1, 4}) {
    for (const float slope : {1e20F, std::nanf("")}) {
      Optimiser optimiser(Optimiser::Kind::Sgd, 1);
      optimiser.beginStep(0);
      std::vector<float> row(5, 1);
      std::vector<float> gradient(5);
      gradient[place] = slope;
      EXPECT_FALSE(optimiser.update(row.data(), nullptr, gradient.data(), 5));
      EXPECT_EQ(row, std::vector<float>(5, 1));
    }
  }
}

TEST(Tape, AddsUpGradientsThroughSharedAndGatheredRows) {
  Matrix input(2, 1);
  input.values()[0] = 3;
  input.values()[1] = 5;
  Tape tape;
  for (int round = 0; round < 2; ++round) {
    tape.clear();
    const Var x = tape.input(input.rows());
    const Var picked = gather(gather(x, std::vector<Id>{1, 0}), std::vector<Id>{0, 0, 1});
    const Var y = picked * picked + -picked;
    EXPECT_EQ(y.value[1][0], 20);
    std::vector<float> ones(3, 1);
    tape.backward({ones.data(), 3, 1, 1});
    EXPECT_EQ(x.gradient[0][0], 2 * 3 - 1);
    EXPECT_EQ(x.gradient[1][0], 2 * (2 * 5 - 1));
  }
}

}  // namespace
}  // namespace triplelab
