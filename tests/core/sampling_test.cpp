#include <algorithm>
#include <map>
#include <set>

#include "embedding/batch_view.h"
#include "embedding/negative_sampler.h"
#include "support.h"

namespace triplelab {
namespace {

struct Drawn {
  Query query;
  std::vector<Id> answers;
  std::vector<Id> negatives;
};

std::vector<Drawn> draw(const Graph& graph, const std::string& options, int steps) {
  Learner learner(graph, options);
  std::vector<Drawn> drawn;
  Batch batch;
  Candidates candidates;
  for (int step = 0; step < steps; ++step) {
    learner.trainer.feed().select(step, batch);
    learner.trainer.feed().candidates(batch, {0, countOf(batch.queries)}, Feed::Common::CopiedToOwn,
                                      candidates);
    for (int i = 0; i < countOf(batch.queries); ++i) {
      const auto own = candidates.own[i];
      const auto firstNegative = own.begin() + countOf(batch.answers[i]);
      drawn.push_back({batch.queries[i], {own.begin(), firstNegative}, {firstNegative, own.end()}});
    }
  }
  return drawn;
}

std::vector<Fact> corruptionsByScan(const KnowledgeGraph& graph, const Fact& fact, Side side,
                                    NegativeSampler::Rules rules) {
  std::vector<Fact> allowed;
  for (Id entity = 0; entity < graph.entities().size(); ++entity) {
    const Fact corrupted = Fact::of(fact.query(side), entity);
    const auto part = graph.partOf(corrupted);
    const bool typed = std::ranges::any_of(graph.facts(Part::Train), [&](const Fact& other) {
      return other.relation == fact.relation && other.at(side) == entity;
    });
    if (corrupted == fact || part == Part::Unknown || (rules.filtered && part == Part::Train)) continue;
    if (typed || !rules.typeConstrained) allowed.push_back(corrupted);
  }
  if (allowed.empty() && rules.typeConstrained)
    return corruptionsByScan(graph, fact, side, {false, rules.filtered});
  return allowed;
}

TEST(NegativeSampler, CorruptionSetsAgreeWithAScan) {
  const Graph graph = graphOf(
      "[train] r(a,b) r(a,c) r(b,c) r(d,e) r(e,e) s(a,f) s(b,f) s(f,a) t(c,d) [test] r(a,e) "
      "[unknown] r(d,b) r(d,a) r(f,c) s(a,a)");
  for (const NegativeSampler::Rules rules :
       {NegativeSampler::Rules{false, false}, {false, true}, {true, false}, {true, true}}) {
    const NegativeSampler sampler(*graph, rules);
    for (const Fact& fact : graph->facts(Part::Train)) {
      for (const Side side : {Side::Head, Side::Tail}) {
        EXPECT_EQ(sampler.listCorruptions(fact, side), corruptionsByScan(*graph, fact, side, rules))
            << graph->describe(fact);
      }
    }
  }
}

TEST(Sampling, IsUniformOverTheCorruptionSetHeldOutTruthsIncluded) {
  const Graph graph = graphOf("[train] r(a,b) r(a,d) s(c,e) [test] r(a,c)");
  for (const char* options : {"negatives=4 shareNegatives=false", "negatives=2 shareNegatives=true"}) {
    std::map<std::string, double> counts;
    double total = 0;
    for (const Drawn& one :
         draw(graph, concat("training=sampled corrupt=tail filterNegatives=true ", options), 3000)) {
      if (one.query.relation != 0) continue;
      for (const Id negative : one.negatives) ++counts[graph->entities()[negative]];
      total += countOf(one.negatives);
    }
    ASSERT_EQ(counts.size(), 3);
    for (const char* label : {"a", "c", "e"}) EXPECT_NEAR(counts[label] / total, 1.0 / 3, 0.025);
  }
}

TEST(Sampling, BernoulliFavoursTheSideWithFewerTrueAnswers) {
  // Four tails a head and one head a tail: the head is replaced with chance 4 / (4 + 1).
  const Graph graph = graphOf("r(a,b) r(a,c) r(a,d) r(a,e)");
  const auto headShare = [&](const char* sampler) {
    const std::vector<Drawn> drawn = draw(graph, sampler, 2000);
    return static_cast<double>(
               std::ranges::count(drawn, Side::Head, [](const Drawn& one) { return one.query.side; })) /
           countOf(drawn);
  };
  EXPECT_NEAR(headShare("sampler=bernoulli"), 0.8, 0.02);
  EXPECT_NEAR(headShare("sampler=uniform"), 0.5, 0.02);
}

TEST(Sampling, SharedNegativesAreTheSameForABatchAndStillFiltered) {
  const Graph graph = randomGraph(30, 2, 300);
  std::set<Id> used;
  for (const Drawn& one :
       draw(graph, "training=sampled shareNegatives=true filterNegatives=true negatives=6", 1)) {
    for (const Id negative : one.negatives) {
      used.insert(negative);
      EXPECT_NE(graph->partOf(Fact::of(one.query, negative)), Part::Train);
    }
  }
  EXPECT_EQ(used.size(), 6);
}

TEST(Sampling, SaysWhenNoNegativeExists) {
  const Graph graph = graphOf("r(a,a) r(a,b) r(a,c)");
  const std::string options = "training=sampled filterNegatives=true ";
  EXPECT_TRUE(
      fails([&] { draw(graph, options + "corrupt=tail", 1); }, ErrorCode::NoNegative, "No negative exists"));
  EXPECT_TRUE(fails([] { draw(graphOf("r(a,a)"), "", 1); }, ErrorCode::NoNegative, "No negative exists"));
  for (const Drawn& one : draw(graph, options + "corrupt=either", 20)) {
    EXPECT_EQ(one.query.side, Side::Head);
    EXPECT_FALSE(one.negatives.empty());
  }
}

TEST(Feeds, AnEpochTrainsOnEachFactOnceASide) {
  const Graph graph = randomGraph(25, 3, 200);
  for (const auto& [options, times] : {std::pair("training=sampled", 1),
                                       {"training=1-vs-all groupAnswers=false", 2},
                                       {"training=1-vs-all groupAnswers=true", 2},
                                       {"training=labelled reciprocal=false", 1},
                                       {"training=labelled reciprocal=true", 2}}) {
    const std::string all = concat(options, " batchSize=17");
    std::map<Fact, int> seen;
    for (const Drawn& one : draw(graph, all, Learner(graph, all).trainer.stepsPerEpoch())) {
      for (const Id answer : one.answers) ++seen[Fact::of(one.query, answer)];
    }
    std::map<Fact, int> expected;
    for (const Fact& fact : graph->facts(Part::Train)) expected[fact] = times;
    EXPECT_EQ(seen, expected) << options;
  }
}

TEST(Feeds, UnknownFactsAreNeverNegativesAndFalseFactsAlwaysAre) {
  const Graph graph = graphOf("r(a,b) r(c,d) [false] r(a,d) [unknown] r(a,c) r(c,b)");
  for (const char* options :
       {"training=sampled corrupt=tail negatives=1", "training=sampled corrupt=tail shareNegatives=true",
        "training=1-vs-all", "training=labelled closedWorld=true", "training=labelled closedWorld=false"}) {
    for (const Drawn& one : draw(graph, options, 30)) {
      for (const Id negative : one.negatives)
        EXPECT_NE(graph->partOf(Fact::of(one.query, negative)), Part::Unknown) << options;
      const Fact stated = factOf(*graph, "a", "r", "d");
      if (one.query == stated.query(Side::Tail)) {
        EXPECT_GT(std::ranges::count(one.negatives, stated.tail), 0) << options;
      }
    }
  }
}

TEST(BatchView, CountsTheSameNegativesThatTrainingDraws) {
  const Graph graph = randomGraph(15, 2, 200);
  for (const char* options :
       {"training=sampled filterNegatives=false negatives=5",
        "training=sampled shareNegatives=true negatives=5", "training=1-vs-all groupAnswers=false"}) {
    std::map<std::optional<Part>, int> counts;
    for (const Drawn& one : draw(graph, options, 1)) {
      for (const Id negative : one.negatives) ++counts[graph->partOf(Fact::of(one.query, negative))];
    }
    Learner learner(graph, options);
    const BatchView view = viewBatch(*graph, learner.embedding.decoder(), learner.trainer.feed(),
                                     learner.embedding.settings().loss, 0, 3, 99);
    EXPECT_GT(view.heldOutNegatives, 0);
    EXPECT_EQ(view.heldOutNegatives, counts[Part::Valid] + counts[Part::Test]);
    EXPECT_EQ(view.trainingNegatives, counts[Part::Train]);
    EXPECT_EQ(view.negatives, counts[std::nullopt] + view.heldOutNegatives + view.trainingNegatives);
    double shares = 0;
    for (const BatchView::Candidate& negative : view.examples.at(1).negatives) shares += negative.share;
    EXPECT_NEAR(shares, 1, 1e-5);
  }
}

}  // namespace
}  // namespace triplelab
