#include <algorithm>
#include <set>

#include "graph/graph_builder.h"
#include "graph/neighbourhood.h"
#include "support.h"

namespace triplelab {
namespace {

std::string asText(const KnowledgeGraph& graph, Part part) {
  std::string text;
  for (const Fact& fact : graph.facts(part)) text += graph.describe(fact) + " ";
  return text;
}

TEST(Graph, CountsRowsReadAndRepeated) {
  const Graph graph = graphOf("r(a, b) r(a, b) r(b, a) s(a, a)");
  EXPECT_EQ(graph->report().rowsRead, 4);
  EXPECT_EQ(graph->report().rowsRepeated, 1);
  EXPECT_EQ(graph->trueFactCount(), 3);
  EXPECT_EQ(graph->degree(graph->entities().idOf("a")), 4);
}

TEST(Graph, KeepsAFixedSplitAndReportsItsLeaks) {
  const Graph graph = graphOf("[train] r(a, b) r(b, c) [test] r(a, b) r(c, a)");
  EXPECT_EQ(asText(*graph, Part::Test), "r(a, b) r(c, a) ");
  EXPECT_EQ(graph->trueFactCount(), 3);
  ASSERT_EQ(graph->report().notes.size(), 1);
  EXPECT_NE(graph->report().notes[0].find("test part repeats 1 fact"), std::string::npos);
}

TEST(Graph, NumbersTestOnlyLabelsAlphabetically) {
  const Graph graph = graphOf("[train] r(b, a) [test] t(z, y) s(x, a)");
  EXPECT_TRUE(
      std::ranges::equal(graph->entities().labels(), std::vector<std::string>{"b", "a", "x", "y", "z"}));
  EXPECT_EQ(asText(*graph, Part::Test), "t(z, y) s(x, a) ");
}

TEST(Graph, RefusesContradictionsAndEmptiness) {
  EXPECT_TRUE(fails([] { graphOf("r(a, b) [false] r(a, b)"); }, ErrorCode::InvalidData,
                    "r(a, b) is listed both as true and as false"));
  EXPECT_TRUE(
      fails([] { graphOf("r(a, b) [unknown] r(a, b)"); }, ErrorCode::InvalidData, "true and as unknown"));
  EXPECT_TRUE(fails([] { graphOf("# nothing"); }, ErrorCode::InvalidData, "no facts"));
  EXPECT_EQ(graphOf("[train] r(a, b) [test] r(b, a) [unknown] r(b, a)")->facts(Part::Unknown).size(), 1);
}

TEST(Graph, NamesTheNearestLabel) {
  const Graph graph = graphOf("borders(France, Spain)");
  EXPECT_TRUE(
      fails([&] { graph->entities().idOf("france"); }, ErrorCode::UnknownLabel, "Did you mean \"France\"?"));
}

TEST(AnswerIndex, AgreesWithAScan) {
  const Graph graph = randomGraph(12, 3, 150);
  const std::span<const Fact> facts = graph->facts(Part::Train);
  for (int i = 0; i < 12 * 3 * 2; ++i) {
    const Query query{i % 12, i / 12 % 3, static_cast<Side>(i / 36)};
    std::set<Id> expected;
    for (const Fact& fact : facts) {
      if (fact.query(query.side) == query) expected.insert(fact.at(query.side));
    }
    EXPECT_TRUE(std::ranges::equal(graph->index(Part::Train).answers(query), expected));
  }
}

TEST(Split, KeepsEveryLabelInTrainingAndEveryFactSomewhere) {
  for (uint64_t seed = 0; seed < 20; ++seed) {
    const Graph source = randomGraph(60, 25, 150, seed);
    const std::string text = asText(*source, Part::Train);
    const Graph graph = graphOf(text, concat("valid=0.15 test=0.25 seed=", seed));
    EXPECT_EQ(graph->trueFactCount(), countOf(source->facts(Part::Train)));
    EXPECT_GT(graph->facts(Part::Test).size(), graph->facts(Part::Valid).size());
    for (Id entity = 0; entity < graph->entities().size(); ++entity) EXPECT_GT(graph->degree(entity), 0);
    for (Id relation = 0; relation < graph->relations().size(); ++relation) {
      EXPECT_GT(graph->index(Part::Train).queriesOf(relation, Side::Tail).size(), 0);
    }
  }
}

TEST(Split, FollowsItsSeedAndShares) {
  std::string text;
  for (int i = 0; i < 100; ++i) text += concat("r(", i / 10, ", ", i % 10, ") ");
  const Graph graph = graphOf(text, "seed=1");
  EXPECT_EQ(graph->facts(Part::Train).size(), 80);
  EXPECT_EQ(graph->facts(Part::Valid).size(), 10);
  EXPECT_EQ(asText(*graph, Part::Test), asText(*graphOf(text, "seed=1"), Part::Test));
  EXPECT_NE(asText(*graph, Part::Test), asText(*graphOf(text, "seed=2"), Part::Test));
  EXPECT_TRUE(
      fails([&] { graphOf(text, "valid=0.5 test=0.5"); }, ErrorCode::InvalidOption, "nothing to train on"));
}

TEST(Neighbourhood, TakesTheNearestEntitiesFirst) {
  const Graph graph = graphOf("r(a, b) r(b, c) r(c, d) r(e, b) s(e, b) r(x, y)");
  const Id centre = graph->entities().idOf("b");
  const Neighbourhood piece = neighbourhoodOf(*graph, centre, 4, 3);
  std::string labels;
  for (const Id entity : piece.entities) labels += graph->entities()[entity];
  EXPECT_EQ(labels, "beac");
  EXPECT_EQ(piece.facts.size(), 3);
  EXPECT_EQ(piece.factsOmitted, 1);
  EXPECT_EQ(neighbourhoodOf(*graph, centre, 6, 99).entities.size(), 5);
  EXPECT_EQ(neighbourhoodOf(*graph, centre, 7, 99).facts.size(), 6);
}

TEST(Parser, ReadsFactsAsPeopleTypeThem) {
  const Graph graph = graphOf(
      "\xEF\xBB\xBF# a comment\r\nlikes( São Paulo ,007 ). likes (a,b), likes(b,\u00A0c);  # another\r"
      R"x("born in"("Smith, \"J\" (Jr)", “C#”))x");
  EXPECT_EQ(asText(*graph, Part::Train),
            R"(likes(São Paulo, 007) likes(a, b) likes(b, c) born in(Smith, "J" (Jr), C#) )");
}

TEST(Parser, ErrorsGiveLineAndColumn) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"r(a, b)\r\nr(ã)", "Line 2, column 4: expected \",\" between head and tail"},
      {"r(a, b, c)", "Line 1, column 7: expected \")\""},
      {"\n\nr(a, b", "Line 3, column 7: expected \")\""},
      {"ann likes bob", "Line 1, column 1: expected a relation and its bracket"},
      {"r(, b)", "Line 1, column 3: expected the head"},
      {"r(\"a, b)", "a closing quote"},
      {"r(a, b)\n  r(\"\", b)", "Line 2, column 3: The label of this entity is empty"},
      {"[tests]", "Line 1, column 2: A part of a graph is train, valid"},
  };
  for (const auto& given : cases)
    EXPECT_TRUE(fails([&] { graphOf(given.first); }, ErrorCode::InvalidData, given.second));
}

TEST(Parser, ParsesOrRefusesAnyJumble) {
  const std::vector<std::string> pieces{"r(a,b)", "r",  "(",  ")", ",", "\"", "“",     "\\",
                                        "#",      "\n", "\r", " ", "[", "]",  "false", "\xC2"};
  Random random(1, Stream::Shuffle);
  int parsed = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string text = "r(x,y)";
    for (uint32_t n = random.below(8); n > 0; --n) text += pieces[random.below(pieces.size())];
    try {
      parsed += graphOf(text)->trueFactCount() > 0 ? 1 : 0;
    } catch (const Error& error) {
      EXPECT_EQ(error.code(), ErrorCode::InvalidData) << text;
    }
  }
  EXPECT_GT(parsed, 300);
}

}  // namespace
}  // namespace triplelab
