#include <set>

#include "gnn_support.h"
#include "graph/attributed/isomorphism.h"

namespace triplelab::gnn {
namespace {

std::set<uint64_t> keysOf(std::span<const Edge> edges) {
  std::set<uint64_t> keys;
  for (const Edge& edge : edges) keys.insert(edge.pairKey());
  return keys;
}

bool areDisjoint(const std::set<uint64_t>& a, const std::set<uint64_t>& b) {
  return std::ranges::none_of(a, [&](uint64_t key) { return b.contains(key); });
}

void expectNoLeak(const Task& task) {
  const AttributedGraph& graph = task.graph();
  const auto keys = [&](std::span<const int> edges) { return keysOf(edgesAt(graph, edges)); };
  for (const Part part : kTrueParts) {
    const Stage& stage = task.split()[part];
    EXPECT_FALSE(stage.examples.empty());
    EXPECT_EQ(keysOf(stage.negatives).size(), stage.examples.size());
    for (const Edge& edge : stage.negatives)
      EXPECT_TRUE(!edge.isLoop() && task.split().shows(edge.source, part) &&
                  task.split().shows(edge.target, part));
    for (const Part earlier : kTrueParts) {
      const Stage& other = task.split()[earlier];
      EXPECT_TRUE(earlier > part || areDisjoint(keys(stage.examples), keys(other.messageEdges)));
      EXPECT_TRUE(earlier == part || areDisjoint(keys(stage.examples), keys(other.examples)));
    }
    EXPECT_TRUE(areDisjoint(keysOf(stage.negatives),
                            part == Part::Train ? keys(stage.examples) : keysOf(graph.edges)));
  }
  EXPECT_TRUE(
      areDisjoint(keysOf(task.split()[Part::Valid].negatives), keysOf(task.split()[Part::Test].negatives)));
  const Stage later = task.split().redrawn(Random(1, Stream::Negatives), true);
  EXPECT_TRUE(areDisjoint(keys(later.examples), keys(later.messageEdges)));
  for (const Part part : {Part::Valid, Part::Test}) {
    for (const auto* edges : {&later.examples, &later.messageEdges})
      EXPECT_TRUE(areDisjoint(keys(*edges), keys(task.split()[part].examples)));
  }
}

TEST(LinkSplit, KeepsEdgesAndNegativesApartForManySeeds) {
  std::vector<Edge> bothWays = cycle(12);
  for (const Edge& edge : cycle(12)) bothWays.push_back({edge.target, edge.source});
  for (int seed = 0; seed < 40; ++seed) {
    const std::string words = concat("task=link splitSeed=", seed);
    expectNoLeak(*taskOn(plainGraph(12, bothWays), words));
    expectNoLeak(*taskOn(generated("generator=transactions nodes=30 degree=8"), words));
    expectNoLeak(*taskOn(generated("nodes=150"), words + " setting=inductive"));
    expectNoLeak(*taskOn(generated("generator=motifs graphs=10"), words));
  }
}

TEST(LinkSplit, Shows60Then80Then90Of100Edges) {
  for (const bool leak : {false, true}) {
    const auto task = taskOn(plainGraph(100, cycle(100)), leak ? "leak=true" : "");
    for (const auto& [part, shown, predicted] :
         {std::tuple(Part::Train, 60, 20), {Part::Valid, 80, 10}, {Part::Test, 90, 10}}) {
      EXPECT_EQ(countOf(task->split()[part].messageEdges), leak ? 100 : shown);
      EXPECT_EQ(countOf(task->split()[part].examples), predicted);
    }
  }
}

TEST(LinkSplit, InAGraphOfTwoSidesNegativesCrossThem) {
  for (const int length : {8, 60}) {
    AttributedGraph graph = plainGraph(length, cycle(length));
    graph.columns.push_back({Level::Node, "side", Column::Role::Feature, {}, {"film", "user"}});
    for (int node = 0; node < length; ++node) graph.columns[0].values.push_back(static_cast<float>(node % 2));
    const auto task = taskOn(graph, "task=link");
    expectNoLeak(*task);
    for (const Part part : kTrueParts) {
      for (const Edge& edge : task->split()[part].negatives) EXPECT_NE(edge.source % 2, edge.target % 2);
    }
  }
}

TEST(LinkSplit, RefusesThreeEdgesFourWays) {
  for (const char* shares : {"", "valid=0.25 test=0.25 supervision=0.25", "valid=0.1 test=0.1"})
    EXPECT_TRUE(fails([&] { taskOn(plainGraph(4, {{0, 1}, {1, 2}, {2, 3}}), shares); },
                      ErrorCode::InvalidData, " edges "));
}

TEST(LinkSplit, ATriangleHasNoNegativeAndSaysSo) {
  const auto task = taskOn(plainGraph(3, cycle(3)), "valid=0 test=0.33 supervision=0.33");
  EXPECT_TRUE(task->split()[Part::Test].negatives.empty());
  ASSERT_EQ(task->split().notes().size(), 1);
  EXPECT_TRUE(task->split().notes()[0].starts_with("Only 0 of the 1 negative edges wanted for testing"));
  NetworkRun run(task, "epochs=3");
  run.trainedWeights();
  Predictor predictor(run.network, Part::Test);
  predictor.finish();
  EXPECT_TRUE(predictor.report(0).figures[Metric::Auc].reason.starts_with("All examples are of one class"));
}

TEST(TaskSplit, FoldsTestEachExampleOnce) {
  const std::vector<std::tuple<const char*, const char*>> cases{{"nodes=47", "task=node"},
                                                                {"nodes=47", "stratified=true"},
                                                                {"generator=motifs graphs=23", "task=graph"},
                                                                {"generator=motifs graphs=23", "task=node"},
                                                                {"generator=transactions", "task=edge"},
                                                                {"nodes=47", "task=link"}};
  for (const auto& [data, words] : cases) {
    const AttributedGraph graph = generated(data);
    std::vector<int> tested;
    int all = 0;
    for (int fold = 1; fold <= 5; ++fold) {
      const auto task = taskOn(graph, concat(words, " folds=5 fold=", fold));
      all = graph.count(levelOf(task->kind()));
      std::set<int> seen;
      for (const Part part : kTrueParts) {
        for (const int example : task->split()[part].examples) EXPECT_TRUE(seen.insert(example).second);
      }
      const std::vector<int>& examples = task->split()[Part::Test].examples;
      tested.insert(tested.end(), examples.begin(), examples.end());
    }
    EXPECT_EQ(countOf(tested), all) << words;
    EXPECT_EQ(countOf(std::set(tested.begin(), tested.end())), all) << words;
  }
}

TEST(TaskSplit, StratifiedGivesEachPartItsShareOfARareClass) {
  for (int seed = 0; seed < 20; ++seed) {
    const auto task =
        taskOn(generated("generator=transactions nodes=80"), concat("stratified=true splitSeed=", seed));
    const auto mules = [&](Part part) {
      return std::ranges::count_if(task->split()[part].examples, [](int node) { return node % 8 == 0; });
    };
    EXPECT_EQ((std::array{mules(Part::Train), mules(Part::Valid), mules(Part::Test)}),
              (std::array<ptrdiff_t, 3>{6, 2, 2}));
  }
}

TEST(TaskSplit, InductiveCutsTheEdgesBetweenParts) {
  const auto task = taskOn(generated("nodes=100"), "setting=inductive");
  const std::span<const Part> parts = task->split().nodeParts();
  for (const Part part : kTrueParts) {
    std::vector<int> inside;
    for (int edge = 0; edge < countOf(task->graph().edges); ++edge) {
      if (parts[task->graph().edges[edge].source] == part && parts[task->graph().edges[edge].target] == part)
        inside.push_back(edge);
    }
    EXPECT_FALSE(inside.empty());
    EXPECT_EQ(task->split()[part].messageEdges, inside);
  }
}

TEST(Target, ItsKindFollowsTheTrainingLabels) {
  const auto of = [](Level level, std::vector<float> values, std::vector<std::string> categories = {}) {
    std::vector<int> all(values.size());
    std::iota(all.begin(), all.end(), 0);
    return Target({level, "y", Column::Role::Label, std::move(values), std::move(categories)},
                  Target::Objective::Auto, all);
  };
  EXPECT_EQ(of(Level::Graph, {1, -1, NAN, 1}).classes, (std::vector<std::string>{"-1", "1"}));
  EXPECT_EQ(of(Level::Node, {0, 1, 2, 2, 1, 0}).classes.size(), 3);
  EXPECT_FALSE(of(Level::Node, {20, 35, 61, 20, 35, 61}).classifies());
  EXPECT_DOUBLE_EQ(of(Level::Node, {0.5F, 1.5F}).mean, 1);
  EXPECT_EQ(of(Level::Edge, {-10, 1, 3, -1}).labels, (std::vector<float>{0, 1, 1, 0}));
  EXPECT_EQ(of(Level::Edge, {0, 1, 1}, {"fraud", "honest"}).positive, 0);
  EXPECT_EQ(of(Level::Edge, {0, 1, 1}, {"False", "True"}).positive, 1);
}

std::vector<Edge> randomEdges(int nodes, int count, Random& random) {
  std::vector<Edge> edges(count);
  for (Edge& edge : edges)
    edge = {static_cast<Id>(random.below(nodes)), static_cast<Id>(random.below(nodes))};
  return edges;
}

bool isomorphicByBruteForce(const Ragged<Id>& first, const Ragged<Id>& second) {
  std::vector<Id> renaming(first.size());
  std::iota(renaming.begin(), renaming.end(), 0);
  const auto fits = [&](Id node) {
    return first[node].size() == second[renaming[node]].size() &&
           std::ranges::all_of(first[node], [&](Id other) {
             return std::ranges::binary_search(second[renaming[node]], renaming[other]);
           });
  };
  do {
    if (std::ranges::all_of(renaming, fits)) return true;
  } while (std::ranges::next_permutation(renaming).found);
  return false;
}

TEST(Isomorphism, LabelsPairsAsBruteForceDoes) {
  Random random(2, Stream::Generator);
  std::vector<Edge> edges;
  for (int graph = 0; graph < 120; ++graph) {
    for (const Edge& edge : graph % 4 == 0 ? cycle(6) : randomEdges(6, 8, random))
      edges.push_back({6 * graph + edge.source, 6 * graph + edge.target});
  }
  const AttributedGraph pairs = isomorphismPairs(plainGraph(720, edges, std::vector(120, 6)), 1);
  const Ragged<Id> neighbours = neighboursOf(pairs.nodes.size(), pairs.edges);
  const std::vector<float>& labels = pairs.columns[0].values;
  for (int first = 0; first < pairs.graphCount(); first += 2)
    EXPECT_EQ(labels[first] == 1, isomorphicByBruteForce(plainGraphOf(pairs, neighbours, first),
                                                         plainGraphOf(pairs, neighbours, first + 1)));
  EXPECT_GT(std::ranges::count(labels, 0), 40);
  EXPECT_GT(std::ranges::count(labels, 1), 280);
}

TEST(Isomorphism, TellsApartWhatMessagesCannot) {
  std::vector<Edge> triangles = cycle(3);
  for (const Edge& edge : cycle(3, 3)) triangles.push_back(edge);
  EXPECT_FALSE(areIsomorphic(neighboursOf(6, cycle(6)), neighboursOf(6, triangles)));

  // The rook's graph and the Shrikhande graph are strongly regular with the same parameters.
  const auto onTorus = [](std::initializer_list<Edge> steps) {
    std::vector<Edge> edges;
    for (Id node = 0; node < 16; ++node) {
      for (const Edge& step : steps)
        edges.push_back({node, (node / 4 + step.source) % 4 * 4 + (node + step.target) % 4});
    }
    return neighboursOf(16, edges);
  };
  EXPECT_FALSE(areIsomorphic(onTorus({{0, 1}, {0, 2}, {1, 0}, {2, 0}}), onTorus({{0, 1}, {1, 0}, {1, 1}})));
  EXPECT_TRUE(areIsomorphic(onTorus({{0, 1}, {1, 0}, {1, 3}}), onTorus({{0, 1}, {1, 0}, {1, 1}})));
}

TEST(AttributedGraph, DecidesItsDirectionAndMergesRepeats) {
  const auto settled = [](std::vector<Edge> edges, std::vector<float> values) {
    AttributedGraph graph;
    for (const char* node : {"a", "b", "c"}) graph.nodes.add(node);
    graph.edges = std::move(edges);
    graph.columns.push_back({Level::Edge, "w", Column::Role::Feature, std::move(values), {}});
    graph.settle(std::nullopt);
    return std::tuple(graph.directed, graph.columns[0].values, graph.report.rowsRepeated);
  };
  EXPECT_EQ(settled({{0, 1}, {1, 2}, {0, 1}}, {5, 6, 5}), std::tuple(false, std::vector<float>{5, 6}, 1));
  EXPECT_EQ(settled({{0, 1}, {1, 0}, {2, 2}}, {5, 5, 7}), std::tuple(false, std::vector<float>{5, 7}, 0));
  EXPECT_EQ(settled({{0, 1}, {1, 0}}, {5, 6}), std::tuple(true, std::vector<float>{5, 6}, 0));
  EXPECT_EQ(settled({{0, 1}, {1, 0}, {1, 2}}, {5, 5, 5}), std::tuple(true, std::vector<float>{5, 5, 5}, 0));
}

}  // namespace
}  // namespace triplelab::gnn
