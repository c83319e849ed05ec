#include "embedding/evaluation.h"

#include <algorithm>

#include "embedding/baselines.h"
#include "embedding/prediction.h"
#include "support.h"

namespace triplelab {
namespace {

TEST(Evaluation, TheFrequencyBaselineAgreesWithCountingByHand) {
  const Graph graph = randomGraph(40, 12, 300);
  for (const Part part : {Part::Train, Part::Valid, Part::Test}) {
    std::vector<double> scores;
    for (const Fact& fact : graph->facts(part)) {
      for (const Side side : {Side::Head, Side::Tail}) {
        const size_t row = scores.size();
        scores.resize(row + 40);
        for (const Fact& other : graph->facts(Part::Train))
          scores[row + other.at(side)] += other.relation == fact.relation ? 1 : 0;
      }
    }
    EXPECT_EQ(rankByFrequency(*graph, part), rankByScores(*graph, part, scores));
  }
}

TEST(Evaluation, ChanceIsTheMeanOverAllRanks) {
  for (const int candidates : {1, 2, 7, 100, 101, 5000}) {
    RankAverage chance;
    RankAverage every;
    chance.addChance(candidates);
    for (int rank = 1; rank <= candidates; ++rank) every.add(rank);
    for (const auto metric : {&RankMetrics::mr, &RankMetrics::mrr, &RankMetrics::hits1, &RankMetrics::hits3,
                              &RankMetrics::hits10}) {
      EXPECT_NEAR(chance.mean().*metric, every.mean().*metric, 1e-13);
    }
  }
}

TEST(Evaluation, ValidationFiltersWithoutTheTestFacts) {
  const Graph graph = graphOf("[train] r(a,b) [valid] r(a,c) [test] r(a,d)");
  const std::vector<double> scores{0, 0, 0, 0, /* tails a to d */ 0, 3, 1, 2};
  const QueryRank rank = rankByScores(*graph, Part::Valid, scores)[1];
  EXPECT_EQ(rank.raw.rank(Ties::Realistic), 3);
  EXPECT_EQ(rank.filtered.rank(Ties::Realistic), 2);
}

TEST(Ranker, GivesTheSameRanksInSlicesOverSeveralRounds) {
  const Graph graph = randomGraph(2500, 3, 5000);
  const Learner learner(graph, "model=distmult dimension=3");
  Ranker ranker(*graph, learner.embedding.decoder(), graph->facts(Part::Test), Part::Test);
  double progress = 0;
  while (!ranker.advance(expired())) EXPECT_LE(std::exchange(progress, ranker.progress()), ranker.progress());
  EXPECT_GT(progress, 0);

  std::vector<double> scores;
  for (const Fact& fact : graph->facts(Part::Test)) {
    for (const Side side : {Side::Head, Side::Tail}) {
      for (const float score : learner.embedding.decoder().scoreAll(fact.query(side)))
        scores.push_back(score);
    }
  }
  EXPECT_EQ(ranker.ranks(), rankByScores(*graph, Part::Test, scores));
}

TEST(Prediction, ListsTheBestFirstAndSharesRanksAmongTies) {
  const Graph graph = graphOf("[train] r(a,b) s(c,d) s(d,e) [test] r(a,d)");
  Learner learner(graph, "model=distmult dimension=1 reciprocal=false");
  std::ranges::copy(std::vector<float>{1, 9, 5, 5, 5},
                    learner.embedding.entities().parameters().values().begin());
  std::ranges::fill(learner.embedding.relations().parameters().values(), 1);
  const auto show = [&](int top, bool skipTrainingFacts) {
    std::string text;
    for (const Prediction& one :
         predict(*graph, learner.embedding.decoder(), {0, 0, Side::Tail}, top, skipTrainingFacts)) {
      text += concat(graph->entities()[one.entity], ":", one.rank, one.part ? nameOf(*one.part) : "", " ");
    }
    return text;
  };
  EXPECT_EQ(show(3, false), "b:1train c:3 d:3test ");
  EXPECT_EQ(show(99, true), "c:2 d:2test e:2 a:4 ");
}

}  // namespace
}  // namespace triplelab
