#include "gnn/relational_encoder.h"
#include "gnn/trace.h"
#include "gnn_support.h"

namespace triplelab::gnn {
namespace {

constexpr std::array kLayerWords{"layer=gcn", "layer=sage", "layer=gat attentionHeads=2",
                                 "layer=gin", "layer=rgcn", "layer=rgcn bases=2",
                                 "layer=mlp"};
constexpr const char* kWithoutDropout = " dropout=0 inputDropout=0";

AttributedGraph withEdgeTypes(AttributedGraph graph) {
  Column types{Level::Edge, "kind", Column::Role::Type, {}, {"a", "b"}};
  for (const Edge& edge : graph.edges) types.values.push_back(static_cast<float>(edge.source % 2));
  graph.columns.push_back(std::move(types));
  return graph;
}

AttributedGraph payments() { return withEdgeTypes(generated("generator=transactions nodes=24 degree=3")); }
AttributedGraph motifs(int graphs = 9) {
  return withEdgeTypes(generated(concat("generator=motifs nodes=8 graphs=", graphs)));
}

// The training loss, with the same dropout each time.
class LossProbe {
 public:
  LossProbe(Network& network, bool merges) : network_(network), batch_(merges) {
    network.prepare(batch_, network.shownAt(Part::Train),
                    network.task().casesOf(network.task().split()[Part::Train]));
  }

  double loss() {
    network_.begin(pass, Random(3, Stream::Dropout));
    network_.runLayers(pass, batch_, Deadline::never());
    outputs_ = network_.runHead(pass, batch_);
    return network_.lossOf(batch_.cases, outputs_.value) / countOf(batch_.cases);
  }

  std::vector<std::vector<float>> gradients() {
    loss();
    pass.tape.zeroGradients();
    network_.lossOf(batch_.cases, outputs_.value, outputs_.gradient,
                    1.0F / static_cast<float>(batch_.cases.size()));
    while (pass.tape.stepBack()) {
    }
    std::vector<std::vector<float>> all;
    all.reserve(pass.weights.size());
    for (const Var& weight : pass.weights)
      all.emplace_back(weight.gradient.all().begin(), weight.gradient.all().end());
    return all;
  }

  Pass pass;

 private:
  Network& network_;
  Batch batch_;
  Var outputs_;
};

// Biases start at zero, where many a ReLU sits on its kink.
void nudge(Network& network) {
  Random random(9, Stream::Weights);
  for (const NamedTable& named : network.weights().tables()) {
    for (float& value : named.table->parameters().values()) value += 0.1F * random.bell();
  }
}

void expectRightGradients(const std::shared_ptr<const Task>& task, const std::string& words) {
  NetworkRun run(task, words + " dimension=4 layers=2");
  nudge(run.network);
  LossProbe probe(run.network, false);
  const std::vector<std::vector<float>> gradients = probe.gradients();
  const std::vector<NamedTable> tables = run.network.weights().tables();
  for (size_t tensor = 0; tensor < tables.size(); ++tensor) {
    const std::span<float> values = tables[tensor].table->parameters().values();
    for (size_t i = 0; i < values.size(); i += 1 + values.size() / 6)
      ASSERT_TRUE(hasSlope([&] { return probe.loss(); }, values[i], gradients[tensor][i]))
          << words << ": " << tables[tensor].name;
  }
}

TEST(Network, EveryLayerWithEveryHeadMatchesFiniteDifferences) {
  const std::vector<std::pair<std::shared_ptr<const Task>, std::vector<const char*>>> tasks{
      {taskOn(payments(), "task=node"), {"head=linear dropout=0.2 inputDropout=0.2", "head=none skip=true"}},
      {taskOn(payments(), "target=novelty,account"),
       {"normalisation=batch skip=false", "normalisation=layer"}},
      {taskOn(payments(), "task=edge"), {"head=concat", "head=dot", "head=bilinear"}},
      {taskOn(motifs(), "task=link setting=transductive"), {"head=concat", "head=bilinear"}},
      {taskOn(motifs(), "task=graph"), {"head=mean", "head=max", "head=sum", "head=diffpool clusters=3"}},
      {taskOn(motifs(), "target=isomorphism"), {"head=mean"}}};
  for (const auto& [task, heads] : tasks) {
    for (const char* head : heads) {
      for (const char* layer : kLayerWords) expectRightGradients(task, concat(layer, " ", head));
    }
  }
  for (const char* layer : std::span(kLayerWords).first(6))
    expectRightGradients(tasks[0].first, concat(layer, " messageDropout=0.3"));
}

TEST(Network, MergingAlikeNodesChangesNeitherLossNorGradients) {
  const auto task = taskOn(motifs(30), "task=graph");
  for (const char* layer : kLayerWords) {
    NetworkRun run(
        task, concat(layer, kWithoutDropout, " dimension=6 skip=true normalisation=layer head=diffpool"));
    LossProbe whole(run.network, false);
    LossProbe merged(run.network, true);
    EXPECT_NEAR(whole.loss(), merged.loss(), 1e-5) << layer;
    EXPECT_LT(2 * merged.pass.records[0].output.rows(), whole.pass.records[0].output.rows());
    const auto expected = whole.gradients();
    const auto found = merged.gradients();
    for (size_t tensor = 0; tensor < expected.size(); ++tensor) {
      for (size_t i = 0; i < expected[tensor].size(); ++i)
        ASSERT_NEAR(found[tensor][i], expected[tensor][i], 1e-4) << layer;
    }
  }
}

AttributedGraph renumbered(const AttributedGraph& graph, std::span<const int> placeOf) {
  AttributedGraph moved = graph;
  for (Edge& edge : moved.edges) edge = {placeOf[edge.source], placeOf[edge.target]};
  for (size_t i = 0; i < graph.columns.size(); ++i) {
    for (size_t node = 0; graph.columns[i].level == Level::Node && node < placeOf.size(); ++node)
      moved.columns[i].values[placeOf[node]] = graph.columns[i].values[node];
  }
  return moved;
}

TEST(Network, PermutingTheNodesPermutesTheirVectors) {
  const AttributedGraph graph = payments();
  const std::vector<int> placeOf = Random(4, Stream::Shuffle).permutation(graph.nodes.size());
  for (const char* layer : kLayerWords) {
    const std::string words =
        concat(layer, " features=given-degree dimension=8 layers=3 normalisation=layer skip=true");
    const Matrix before = nodeVectors(NetworkRun(taskOn(graph, "task=node"), words).network);
    const Matrix after =
        nodeVectors(NetworkRun(taskOn(renumbered(graph, placeOf), "task=node"), words).network);
    EXPECT_GT(std::abs(before.rows()[0][0] - before.rows()[1][0]), 1e-3) << layer;
    for (int node = 0; node < graph.nodes.size(); ++node) {
      for (int i = 0; i < 8; ++i)
        ASSERT_NEAR(before.rows()[node][i], after.rows()[placeOf[node]][i], 1e-4) << layer;
    }
  }
}

TEST(Network, ATraceAddsUpToTheVectorThatTheWholeGraphGives) {
  for (const char* layer : kLayerWords) {
    if (std::string_view(layer) == "layer=gin") continue;  // Its output is a further map of the sum.
    NetworkRun run(taskOn(payments(), "task=node"),
                   concat(layer, " dimension=6 layers=3 skip=false normalisation=none head=linear"));
    nudge(run.network);
    const Matrix vectors = nodeVectors(run.network);
    for (const Id node : {0, 7, 23}) {
      const Trace trace(run.network, run.network.shownFinally(), node);
      for (int i = 0; i < 6; ++i) {
        EXPECT_NEAR(trace.steps.back().output[i], vectors.rows()[node][i], 1e-5) << layer;
        for (const Trace::Step& step : trace.steps)
          EXPECT_NEAR(std::max(0.0F, step.sum[i]), step.output[i], 1e-5) << layer;
      }
    }
  }
}

TEST(Network, AReceptiveFieldGrowsByOneHopALayer) {
  NetworkRun run(taskOn(plainGraph(12, cycle(12)), "target=clustering"), "layers=3");
  const Trace trace(run.network, run.network.shownFinally(), 0);
  EXPECT_EQ(trace.field.items, (std::vector<Id>{0, 1, 11, 2, 10, 3, 9}));
  EXPECT_EQ(trace.field.starts, (std::vector<int>{0, 1, 3, 5, 7}));
  EXPECT_FLOAT_EQ(trace.steps[0].messages[0].weights[0], 1.0F / 3);
}

TEST(NetworkTrainer, SlicesAndThreadsChangeNoBit) {
  const std::vector<std::pair<std::shared_ptr<const Task>, const char*>> runs{
      {taskOn(generated("nodes=900"), "task=node"),
       "layer=gat dimension=32 inputDropout=0.2 messageDropout=0.3"},
      {taskOn(generated("nodes=900"), "task=link"), "layer=sage dimension=32"},
      {taskOn(motifs(200), "task=graph"), "normalisation=batch dimension=32 batchSize=100 head=diffpool"},
      {taskOn(motifs(200), "task=graph"), "normalisation=none dropout=0 layer=rgcn bases=2 batchSize=100"}};
  for (const auto& [task, words] : runs) {
    const std::vector<float> expected = NetworkRun(task, concat(words, " epochs=2")).trainedWeights();
    const Threads threads(3);
    NetworkRun sliced(task, concat(words, " epochs=2"));
    EXPECT_NE(sliced.weights(), expected);
    int slices = 1;
    for (; !sliced.trainer.advance(std::nullopt, expired()); ++slices) {
      if (slices % 20 == 0) Predictor(sliced.network, Part::Test).finish();
    }
    EXPECT_GT(slices, 20);
    EXPECT_EQ(sliced.weights(), expected) << words;
  }
}

Column& columnOf(AttributedGraph& graph, std::string_view name) {
  return *std::ranges::find(graph.columns, name, &Column::name);
}

TEST(NetworkTrainer, ATestLabelNeverChangesTheWeights) {
  const std::vector<std::tuple<AttributedGraph, const char*, const char*>> tasks{
      {payments(), "account", ""},
      {payments(), "novelty", ""},
      {payments(), "fraud", ""},
      {payments(), "account", " setting=inductive"},
      {motifs(30), "motif", ""}};
  for (auto [graph, target, more] : tasks) {
    const auto task = taskOn(graph, concat("target=", target, more));
    Column& column = columnOf(graph, target);
    if (!column.isNumeric()) column.categories.emplace_back("a class of its own");
    for (const int example : task->split()[Part::Test].examples)
      column.values[example] = column.isNumeric() ? 1e3F : static_cast<float>(column.categories.size() - 1);
    const auto trained = [&](const std::shared_ptr<const Task>& on) {
      return NetworkRun(on, "epochs=15 dimension=8").trainedWeights();
    };
    EXPECT_EQ(trained(taskOn(graph, concat("target=", target, more))), trained(task)) << target;
    EXPECT_NE(trained(taskOn(graph, concat("leak=true target=", target, more))), trained(task)) << target;
  }
}

TEST(NetworkTrainer, ATestNodesFeaturesChangeTheWeightsOnlyWhenTheWholeGraphIsShown) {
  AttributedGraph graph = payments();
  graph.columns.push_back(
      {Level::Node, "bank", Column::Role::Feature, std::vector<float>(24), {"old", "new"}});
  for (const std::string setting : {"setting=inductive", "setting=transductive"}) {
    const auto task = taskOn(graph, setting);
    AttributedGraph changed = graph;
    for (const int node : task->split()[Part::Test].examples) {
      columnOf(changed, "novelty").values[node] = 50;
      columnOf(changed, "bank").values[node] = 1;
    }
    const char* words = "epochs=10 dimension=8 normalisation=batch";
    EXPECT_EQ(NetworkRun(task, words).trainedWeights() ==
                  NetworkRun(taskOn(changed, setting), words).trainedWeights(),
              setting == "setting=inductive");
  }
}

TEST(NetworkTrainer, OtherTestEdgesLeaveTheTrainingOfLinksAlone) {
  AttributedGraph graph = plainGraph(40, cycle(40));
  graph.edges.push_back({0, 20});
  Column parts{Level::Edge, "split", Column::Role::Split, std::vector<float>(41), {"train", "valid", "test"}};
  parts.values.back() = 2;
  graph.columns.push_back(parts);
  const auto trained = [&] {
    return NetworkRun(taskOn(graph, "task=link split=fixed valid=0"), "epochs=30 dimension=4")
        .trainedWeights();
  };
  const std::vector<float> before = trained();
  graph.edges.back() = {5, 31};
  EXPECT_EQ(trained(), before);
}

TEST(NetworkTrainer, AnEmptyLastGraphAndAnIsolatedLastNodeKeepTheirRows) {
  AttributedGraph graph = plainGraph(7, {{0, 1}, {1, 2}, {3, 4}, {4, 5}}, {3, 0, 4, 0});
  graph.columns.push_back({Level::Graph, "y", Column::Role::Label, {0, 1, 0, 1}, {"a", "b"}});
  const auto task = taskOn(graph, "valid=0 test=0");
  for (const char* layer : kLayerWords) {
    for (const char* head : {"mean", "max", "sum", "diffpool"}) {
      // Some batches hold only an empty graph.
      NetworkRun run(task, concat(layer, " head=", head, " batchSize=1 epochs=2 dimension=4 normalisation=",
                                  head[1] == 'a' ? "batch" : "none"));
      run.trainedWeights();
      Predictor predictor(run.network, Part::Train);
      predictor.finish();
      EXPECT_EQ(predictor.report(0).examples, 4);
      EXPECT_TRUE(predictor.isFinite());
      EXPECT_EQ(predictor.predictionOf(1, 0), predictor.predictionOf(3, 0));
      EXPECT_EQ(nodeVectors(run.network).rows().count, 7);
      EXPECT_EQ(run.network.options().text("features"), "degree");
    }
  }
}

TEST(NetworkTrainer, AveragingFollowsTheTrainedWeightsAndLeavesThemAlone) {
  const auto task = taskOn(payments(), "task=node");
  NetworkRun plain(task, "dimension=4");
  NetworkRun averaged(task, "dimension=4 averaging=0.3");
  std::vector<float> expected = plain.weights();
  for (const float kept : {1.0F / 10, 2.0F / 11, 3.0F / 12, 0.3F, 0.3F}) {
    for (NetworkRun* run : {&plain, &averaged})
      run->trainer.advance(run->trainer.epoch() + 1, Deadline::never());
    const std::vector<float> trained = plain.weights();
    for (size_t i = 0; i < expected.size(); ++i) expected[i] = kept * expected[i] + (1 - kept) * trained[i];
  }
  EXPECT_EQ(averaged.weights(), expected);
}

TEST(NetworkTrainer, DivergenceIsAnErrorAndLeavesFiniteWeights) {
  NetworkRun run(taskOn(payments(), "task=node"), "learningRate=1e30");
  EXPECT_TRUE(fails([&] { run.trainedWeights(); }, ErrorCode::Diverged, "at step 1"));
  EXPECT_TRUE(allFinite(run.weights()));
}

TEST(NetworkTrainer, EndsWithTheWeightsOfTheBestValidationEpoch) {
  NetworkRun run(taskOn(generated("noise=2"), "task=node"),
                 "select=loss patience=10 dropout=0 learningRate=0.05");
  run.trainedWeights();
  const std::vector<EpochRecord>& history = run.trainer.history();
  const auto best = std::ranges::min_element(history, {}, &EpochRecord::validationLoss);
  EXPECT_EQ(history.end() - best, 11);
  Predictor predictor(run.network, Part::Valid);
  predictor.finish();
  EXPECT_EQ(predictor.loss(), best->validationLoss);
}

TEST(Network, RefusesWhatCannotWork) {
  const auto refuses = [](const char* task, const char* words, const char* fragment,
                          ErrorCode code = ErrorCode::InvalidOption) {
    EXPECT_TRUE(fails([&] { const NetworkRun run(taskOn(payments(), task), words); }, code, fragment))
        << words;
  };
  refuses("setting=inductive", "layer=lookup", "no vector for a new node");
  refuses("task=node", "head=dot", "linear or none");
  refuses("target=fraud,kind", "head=dot", "gives one number");
  refuses("target=kind", "layer=rgcn edgeType=kind", "give away");
  refuses("task=node", "batchSize=8", "only in a graph task");
  refuses("task=node", "layer=gat dimension=10 attentionHeads=4", "evenly");
  refuses("task=node", "ignore=novlty", "Did you mean \"novelty\"");
  refuses("task=node", "layer=rgcn bases=64 dimension=1024 layers=64", "MB", ErrorCode::TooLarge);
}

TEST(RelationalEncoder, PassesTheDecodersGradientsDownToTheEntityTable) {
  Embedding embedding(randomGraph(12, 3, 40),
                      optionsFrom(embeddingOptions(),
                                  "model=distmult dimension=4 encoder=rgcn encoderLayers=2 messageDropout=0 "
                                  "optimiser=sgd learningRate=1 initScale=1"),
                      makeRelationalEncoder);
  embedding.finish();
  const Matrix upstream = randomMatrix(12, 4, 8);
  const auto weighed = [&] {
    const std::span<const float> vectors = embedding.decoder().entities.all();
    return std::inner_product(vectors.begin(), vectors.end(), upstream.values().begin(), 0.0);
  };
  std::vector<Matrix> before;
  for (const NamedTable& named : embedding.tables()) before.push_back(named.table->parameters());
  Encoder& encoder = embedding.entityEncoder();
  encoder.beginStep(0);
  for (Id row = 0; row < 12; ++row) encoder.receive(row, upstream.rows()[row]);
  ASSERT_TRUE(encoder.endStep());
  const Matrix after = embedding.entities().parameters();
  for (size_t i = 0; i < before.size(); ++i) embedding.tables()[i].table->parameters() = before[i];
  const std::span<float> values = embedding.entities().parameters().values();
  for (size_t i = 0; i < values.size(); ++i)
    EXPECT_TRUE(hasSlope(weighed, values[i], values[i] - after.values()[i]));
}

}  // namespace
}  // namespace triplelab::gnn
