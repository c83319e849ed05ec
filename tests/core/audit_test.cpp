// Statistics, leaks and the rule baseline, against brute force.
#include <algorithm>
#include <set>

#include "embedding/baselines.h"
#include "embedding/evaluation.h"
#include "graph/leakage.h"
#include "graph/statistics.h"
#include "support.h"

namespace triplelab {
namespace {

// Few entities, so that relations overlap often. r1 mostly reverses r0, and r2 mostly repeats it.
Graph tangledGraph(uint64_t seed) {
  GraphBuilder builder;
  Random random(seed, Stream::Split);
  const auto add = [&](uint32_t from, uint32_t relation, uint32_t to) {
    builder.add(concat("e", from), concat("r", relation), concat("e", to),
                kParts[std::max(0, static_cast<int>(random.below(8)) - 5)]);
  };
  for (int i = 0; i < 60; ++i) {
    const uint32_t head = random.below(12);
    const uint32_t tail = random.below(12);
    const uint32_t relation = random.below(2) * (3 + random.below(2));
    add(head, relation, tail);
    if (relation == 0 && random.below(10) > 0) add(tail, 1, head);
    if (relation == 0 && random.below(10) > 0) add(head, 2, tail);
  }
  builder.finish();
  return builder.graph();
}

using Pairs = std::set<std::pair<Id, Id>>;

Pairs pairsOf(const KnowledgeGraph& graph, Id relation, Part last, bool reversed = false) {
  Pairs pairs;
  for (const Part part : kTrueParts) {
    for (const Fact& fact : graph.facts(part)) {
      if (part <= last && fact.relation == relation)
        pairs.emplace(reversed ? fact.tail : fact.head, reversed ? fact.head : fact.tail);
    }
  }
  return pairs;
}

double sharedBy(const Pairs& a, const Pairs& b) {
  return static_cast<double>(std::ranges::count_if(a, [&](const auto& pair) { return b.contains(pair); }));
}

double surestRule(const KnowledgeGraph& graph, const Fact& fact) {
  double best = 0;
  for (Id other = 0; other < graph.relations().size(); ++other) {
    for (const bool reversed : {false, true}) {
      const Pairs premises = pairsOf(graph, other, Part::Train, reversed);
      if ((other == fact.relation && !reversed) || !premises.contains({fact.head, fact.tail})) continue;
      best =
          std::max(best, sharedBy(premises, pairsOf(graph, fact.relation, Part::Train)) / countOf(premises));
    }
  }
  return best;
}

TEST(RuleBaseline, AgreesWithScoringEveryCandidate) {
  for (uint64_t seed = 0; seed < 4; ++seed) {
    const Graph graph = tangledGraph(seed);
    std::vector<double> scores;
    for (const Fact& fact : graph->facts(Part::Test)) {
      for (const Side side : {Side::Head, Side::Tail}) {
        for (Id id = 0; id < graph->entities().size(); ++id)
          scores.push_back(surestRule(*graph, Fact::of(fact.query(side), id)));
      }
    }
    EXPECT_EQ(rankByRules(*graph, Part::Test), rankByScores(*graph, Part::Test, scores));
  }
}

TEST(Audit, FindsTheRelationsThatBruteForceFinds) {
  for (uint64_t seed = 0; seed < 10; ++seed) {
    const Graph graph = tangledGraph(seed);
    std::set<std::tuple<Id, Id, bool, double>> expected;
    for (int i = 0; i < 5 * 5 * 2; ++i) {
      const auto [relation, other, inverse] = std::tuple(i / 10, i / 2 % 5, i % 2 == 1);
      const Pairs a = pairsOf(*graph, relation, Part::Test);
      const Pairs b = pairsOf(*graph, other, Part::Test, inverse);
      const double share = sharedBy(a, b) / std::max(countOf(a), countOf(b));
      if (share >= 0.3 && (relation < other || (relation == other && inverse)))
        expected.emplace(relation, other, inverse, share);
    }
    decltype(expected) found;
    for (const Redundancy& pair :
         LeakageAudit(*graph, optionsFrom(auditOptions(), "threshold=0.3")).redundancies)
      found.emplace(pair.relation, pair.other, pair.isInverse, pair.share);
    EXPECT_EQ(found, expected);
    EXPECT_GE(found.size(), 3);
  }
}

const char* const kLeaky =
    "[train] parent(a,b) parent(c,d) child(d,c) wed(a,e) big(e,c) big(a,c) huge(e,c) likes(b,e) likes(e,d) "
    "likes(c,b)"
    "[valid] likes(b,d)"
    "[test] child(b,a) wed(e,a) huge(a,c) likes(b,e) likes(b,d) likes(a,e) likes(a,z) likes(d,a)";

TEST(Audit, CountsEachLeakOnce) {
  const Graph graph = graphOf(kLeaky);
  const LeakageAudit audit(*graph, Options(auditOptions()));
  EXPECT_EQ(audit.test.byKind, (std::array{2, 1, 1, 1}));
  EXPECT_EQ(std::tuple(audit.test.leaked, audit.test.linked, audit.test.unseen, audit.valid.leaked),
            std::tuple(5, 5, 1, 0));
  EXPECT_EQ(graph->describe(audit.test.examples.front().giveaway), "parent(a, b)");
}

TEST(Audit, RemovalKeepsOneRelationOfEachGroupAndDropsLinkedFacts) {
  const auto cleaned = [](const char* options) {
    GraphBuilder builder;
    addWithoutInverses(*graphOf(kLeaky), optionsFrom(removalOptions(), options), builder);
    builder.finish();
    return builder.graph();
  };
  const Graph graph = cleaned("");
  EXPECT_TRUE(std::ranges::equal(graph->relations().labels(), std::array{"parent", "wed", "big", "likes"}));
  std::string test;
  for (const Fact& fact : graph->facts(Part::Test)) test += graph->describe(fact);
  EXPECT_EQ(test, "likes(b, d)likes(a, z)likes(d, a)");
  EXPECT_EQ(cleaned("dropLinked=false")->facts(Part::Test).size(), 6);
}

TEST(Statistics, DescribeASmallGraph) {
  const Graph graph = graphOf(
      "[train] has(a,b) has(a,c) in(b,d) in(c,d) is(d,d) wed(x,y) wed(y,x) wed(y,w) wed(x,w) [test] "
      "new(q,a)");
  const GraphStatistics found(*graph);
  std::string kinds;
  for (const RelationStatistics& relation : found.relations)
    kinds += concat(relation.cardinality().value_or("none"), " ");
  EXPECT_EQ(kinds, "1-N N-1 1-1 1-N none ");
  EXPECT_EQ(found.relations[3].symmetry(), 0.5);
  EXPECT_EQ(found.relations[3].headsPerTail(), 4.0 / 3);
  EXPECT_EQ(std::tuple(found.components, found.largestComponent, found.isolatedEntities, found.loops),
            std::tuple(3, 4, 1, 1));
  EXPECT_EQ(std::tuple(found.meanDegree, found.medianDegree, found.highestDegree), std::tuple(2.25, 2.0, 4));
  EXPECT_EQ(found.density, 10.0 / (8 * 8 * 5));
}

}  // namespace
}  // namespace triplelab
