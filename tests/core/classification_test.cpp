#include <algorithm>

#include "embedding/fact_classification.h"
#include "support.h"

namespace triplelab {
namespace {

// With many ties, and with both signs.
std::vector<Example> randomExamples(uint64_t seed) {
  Random random(seed, Stream::Split);
  std::vector<Example> examples{{0.0F, true}, {-0.0F, false}};
  while (examples.size() < 30)
    examples.push_back({static_cast<float>(random.below(9)) / 2 - 2, random.below(3) == 0});
  return examples;
}

Confusion confusionAt(std::span<const Example> examples, double threshold) {
  Confusion confusion;
  for (const Example& example : examples) confusion.count(example, threshold);
  return confusion;
}

TEST(ThresholdSweep, AgreesWithBruteForce) {
  for (uint64_t seed = 0; seed < 50; ++seed) {
    const std::vector<Example> examples = randomExamples(seed);
    const auto positives = static_cast<double>(std::ranges::count(examples, true, &Example::positive));
    double wins = 0;
    double precisions = 0;
    std::optional<double> bestAccuracy = confusionAt(examples, 99).accuracy();
    for (const Example& one : examples) {
      bestAccuracy = std::max(bestAccuracy, confusionAt(examples, one.score).accuracy());
      if (!one.positive) continue;
      precisions += confusionAt(examples, one.score).precision().value_or(0);
      for (const Example& other : examples)
        wins += other.positive ? 0 : (one.score > other.score) + (one.score == other.score) / 2.0;
    }
    const ThresholdSweep sweep(examples);
    EXPECT_NEAR(sweep.rocAuc().value_or(0), wins / positives / (30 - positives), 1e-12);
    EXPECT_NEAR(sweep.averagePrecision().value_or(0), precisions / positives, 1e-12);
    EXPECT_EQ(confusionAt(examples, sweep.mostAccurateThreshold()).accuracy(), bestAccuracy);
  }
}

TEST(Confusion, LeavesRatiosOfNothingUndefined) {
  const std::vector<Example> examples{{1, true}, {2, true}};
  EXPECT_FALSE(ThresholdSweep(examples).rocAuc());
  EXPECT_FALSE(confusionAt(examples, 3).precision());
  EXPECT_EQ(confusionAt(examples, 3).recall(), 0);
}

TEST(FactClassification, DrawsNoTrueFactAndKeepsTheTestFactsOutOfValidation) {
  const std::string known =
      "[train] r(a,b) r(b,c) r(c,d) r(a,d) [valid] r(a,c) r(b,d) r(c,b) [unknown] r(a,a)";
  const Graph graph = graphOf(known + "[test] r(b,a) r(d,c)");
  const Graph other = graphOf(known + "[test] r(c,c) r(d,d) r(b,b)");
  for (int seed = 0; seed < 30; ++seed) {
    const Options options = optionsFrom(classificationOptions(), concat("seed=", seed));
    const FactClassification task(*graph, Part::Test, options);
    ASSERT_EQ(task.facts().size(), 10);
    for (const Fact& fact : task.facts().subspan(3, 3))
      EXPECT_EQ(graph->partOf(fact).value_or(Part::Test), Part::Test);
    for (const Fact& fact : task.facts().subspan(8)) EXPECT_FALSE(graph->partOf(fact));
    EXPECT_TRUE(std::ranges::equal(task.facts().first(6),
                                   FactClassification(*other, Part::Test, options).facts().first(6)));
  }
}

TEST(FactClassification, ChoosesThresholdsOnValidationScoresAlone) {
  const Graph graph = graphOf(
      "[train] r(a,a) s(a,a) t(a,a) [valid] r(a,b) s(a,b) t(a,b) [validFalse] r(b,a) s(b,a)"
      "[test] r(a,c) s(a,c) t(a,c) [testFalse] r(c,a) s(c,a)");
  const std::vector<float> scores{3, 13, 12, 1, 11, /* test */ 1.5F, 12.5F, 20, 0, 11.5F};
  const auto own = FactClassification(*graph, Part::Test, Options(classificationOptions())).judge(scores);
  EXPECT_EQ(std::tuple(own.byRelation[0].threshold, own.byRelation[1].threshold, own.byRelation[2].threshold),
            std::tuple(2, 12, 11.5));
  EXPECT_FALSE(own.byRelation[2].hasOwnThreshold);
  EXPECT_EQ(own.confusion.accuracy(), 0.8);
  const auto common =
      FactClassification(*graph, Part::Test, optionsFrom(classificationOptions(), "thresholds=common"))
          .judge(scores);
  EXPECT_EQ(common.confusion.accuracy(), 0.6);
}

}  // namespace
}  // namespace triplelab
