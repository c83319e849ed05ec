// One suite for every registered model.
#include <algorithm>
#include <map>

#include "embedding/checkpoint.h"
#include "embedding/continuation.h"
#include "formulas.h"
#include "support.h"

namespace triplelab {
namespace {

std::vector<std::string> everyModel() {
  std::vector<std::string> variants{"model=transe norm=2", "model=rotate norm=2", "model=expressive norm=2"};
  for (const ModelType& type : modelTypes()) variants.push_back(concat("model=", type.name));
  return variants;
}

const ModelType& typeOf(const std::string& options) {
  return modelTypeIn(optionsFrom(embeddingOptions(), options.substr(0, options.find(' '))));
}

// Keeps the shared tensors small.
std::string smallParts(const std::string& options) {
  if (typeOf(options).name == "tucker") return " relationDimension=3";
  return typeOf(options).name == "conve" ? " filters=5" : "";
}

// Whether the model can be had with these further options.
bool allows(const std::string& model, const std::string& options) {
  if (options.find("dura") != std::string::npos) return typeOf(model).family != Family::Translational;
  return !typeOf(model).asksForTailsOnly || options.find("reciprocal=false") == std::string::npos;
}

// Hands out a table's vectors, and keeps the gradients in place of applying them.
class Recorder final : public Encoder {
 public:
  explicit Recorder(ConstRows table) : table_(table), gradients_(table.count, table.width) {}

  ConstRows vectors() const override { return table_; }
  void beginStep(int64_t /*step*/) override {}
  void receive(Id row, const float* gradient) override {
    std::copy_n(gradient, table_.width, gradients_.rows()[row]);
  }
  bool endStep() override { return true; }

  std::span<const float> gradients() const { return gradients_.values(); }

 private:
  ConstRows table_;
  Matrix gradients_;
};

// A model's parameters in double precision, under the formulas.
struct Twin {
  explicit Twin(Embedding& original)
      : embedding(original),
        entities(asDoubles(original.entities().parameters().values())),
        relations(asDoubles(original.relations().parameters().values())),
        shared(asDoubles(original.shared().parameters().values())) {}

  formulas::Row entity(size_t id) const {
    const size_t width = embedding.model().entities().width;
    return std::span(entities).subspan(id * width, width);
  }

  formulas::Row relation(const Query& query) const {
    const size_t width = embedding.model().relations().width;
    return std::span(relations).subspan(
        (query.relation + (turns(query) ? embedding.graph().relations().size() : 0)) * width, width);
  }

  bool turns(const Query& query) const { return embedding.settings().reciprocal && query.side == Side::Head; }

  double score(const Query& query, formulas::Row candidate) const {
    const bool asksForTails = query.side == Side::Tail || turns(query);
    const Options& options = embedding.options();
    return formulas::score(
        options.text("model"), options.integer("norm"),
        {asksForTails ? entity(query.anchor) : candidate, relation(query),
         asksForTails ? candidate : entity(query.anchor), shared, options.integer("filters")});
  }
  double score(const Query& query, Id answer) const { return score(query, entity(answer)); }

  // A dot product's query is made of its scores for the unit vectors.
  std::vector<double> rowOf(const Query& query) const {
    std::vector<double> row;
    for (int i = 0; i < embedding.model().entities().width; ++i) {
      std::vector<double> unit(embedding.model().entities().width);
      unit[i] = 1;
      row.push_back(score(query, unit));
    }
    return row;
  }

  double penalty(const Query& query, Id answer) const {
    const Regulariser& regulariser = embedding.settings().regulariser;
    if (regulariser.kind == Regulariser::Kind::None) return 0;
    const auto of = [&](formulas::Row row, const RowLayout& layout) {
      if (layout.numbers >= Numbers::Angles) return 0.0;
      return formulas::penalty(row, partsOf(layout.numbers),
                               regulariser.kind == Regulariser::Kind::N3 ? 3 : 2);
    };
    const Model& model = embedding.model();
    const double asked =
        regulariser.kind == Regulariser::Kind::Dura
            ? of(rowOf(query), model.entities())
            : of(entity(query.anchor), model.entities()) + of(relation(query), model.relations());
    return regulariser.weight * (asked + of(entity(answer), model.entities()));
  }

  // The first call fixes the negatives' weights, since no gradient passes through them.
  double objective(const Batch& batch, const Candidates& candidates) {
    const ContrastiveLoss& loss = embedding.settings().loss;
    double total = 0;
    for (int i = 0; i < countOf(batch.queries); ++i) {
      std::vector<double> scores;
      for (const Id id : candidates.own[i]) scores.push_back(score(batch.queries[i], id));
      const formulas::Row negatives = std::span(scores).subspan(batch.answers[i].size());
      if (i == countOf(weights)) weights.push_back(formulas::negativeWeights(negatives, loss.temperature));
      total += formulas::loss(loss, std::span(scores).first(batch.answers[i].size()), negatives, weights[i],
                              candidates.negativeMass[i]);
      for (const Id answer : batch.answers[i]) total += penalty(batch.queries[i], answer);
    }
    return total;
  }

  Embedding& embedding;
  std::vector<double> entities;
  std::vector<double> relations;
  std::vector<double> shared;
  std::vector<std::vector<double>> weights;
};

void expectGradientsMatch(const Graph& graph, const std::string& options) {
  SCOPED_TRACE(options);
  Learner learner(graph, options + " dimension=5 initScale=0.6" + smallParts(options));
  Embedding& embedding = learner.embedding;
  Feed& feed = learner.trainer.feed();
  Recorder entities(embedding.entities().vectors());
  Recorder relations(embedding.relations().vectors());
  Recorder shared(embedding.shared().vectors());
  TrainingStep step(embedding.model(), {entities, relations, shared}, feed, embedding.settings());
  ASSERT_TRUE(step.advance(0, Deadline::never()));

  Batch batch;
  Candidates candidates;
  feed.select(0, batch);
  feed.candidates(batch, {0, countOf(batch.queries)}, Feed::Common::CopiedToOwn, candidates);
  Twin twin(embedding);
  const auto objective = [&] { return twin.objective(batch, candidates); };
  EXPECT_NEAR(step.result().loss + step.result().penalty, objective(), 1e-5 * objective());

  // Some dozens of each table's numbers, by a stride that meets every position in a row. Single precision
  // limits the agreement.
  const auto compare = [&](std::span<const float> gradients, std::vector<double>& parameters, size_t used) {
    const float largest =
        std::abs(std::ranges::max(gradients, {}, [](float slope) { return std::abs(slope); }));
    for (size_t i = 0; i < used; i += used / 140 * 10 + 3)
      EXPECT_NEAR(gradients[i], slopeOf(objective, parameters[i]), 1e-4 + 1e-5 * largest);
    EXPECT_GT(largest, 0.01);
  };
  compare(entities.gradients(), twin.entities, twin.entities.size());
  compare(relations.gradients(), twin.relations, twin.relations.size());
  for (const SharedTensor& tensor : embedding.model().shared().tensors())
    compare(shared.gradients(), twin.shared, tensor.offset + tensor.rows * tensor.width);
}

class ModelTest : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(All, ModelTest, testing::ValuesIn(everyModel()));

TEST_P(ModelTest, ScoresMatchTheFormulaFromBothSides) {
  const Graph graph = randomGraph(9, 3, 40);
  for (const char* options :
       {" reciprocal=false dimension=7", " reciprocal=true dimension=12", " dimension=1", " dimension=18"}) {
    if (!allows(GetParam(), options)) continue;
    Learner learner(graph, GetParam() + options + " initScale=1");
    const Twin twin(learner.embedding);
    const Decoder decoder = learner.embedding.decoder();
    for (const Fact& fact : graph->facts(Part::Train)) {
      double sum = 0;
      for (const Side side : {Side::Head, Side::Tail}) {
        const double expected = twin.score(fact.query(side), fact.at(side));
        EXPECT_NEAR(decoder.scoreAll(fact.query(side))[fact.at(side)], expected, 1e-4);
        sum += expected;
      }
      EXPECT_NEAR(learner.score(fact), sum / 2, 1e-4);
    }
  }
}

TEST_P(ModelTest, GradientsMatchFiniteDifferences) {
  // On the sparse graph candidates' gradients are summed from notes, and on the dense one they are scattered.
  for (const Graph& graph : {randomGraph(40, 3, 30), randomGraph(7, 2, 50)}) {
    for (const char* options : {
             " training=sampled negatives=2 loss=margin margin=0.3 regulariser=none reciprocal=false",
             " training=sampled negatives=3 sampler=self-adversarial loss=margin regulariser=l2",
             " training=sampled negatives=3 sampler=type-constrained loss=logistic negativeWeight=2 margin=1",
             " negatives=5 shareNegatives=true loss=self-adversarial regulariser=n3 reciprocal=true",
             " training=sampled negatives=3 sampler=bernoulli loss=cross-entropy",
             " training=sampled negatives=1 loss=margin margin=0.1 regulariser=dura regularisation=0.1",
             " training=1-vs-all batchSize=8 regulariser=dura regularisation=0.1",
             " training=1-vs-all groupAnswers=false batchSize=30 reciprocal=false",
             " training=1-vs-all groupAnswers=true batchSize=12 reciprocal=true regulariser=n3",
             " training=1-vs-all loss=logistic batchSize=6",
             " training=labelled closedWorld=true batchSize=24",
         }) {
      if (allows(GetParam(), options)) expectGradientsMatch(graph, GetParam() + options);
    }
  }
  expectGradientsMatch(graphOf("r(a,b) r(a,c) s(c,a) [false] r(a,a) r(b,a) s(c,b) [unknown] s(c,c)"),
                       GetParam() + " training=labelled");
}

TEST_P(ModelTest, RanksAgreeWithSortingAllScores) {
  const Graph graph = randomGraph(301, 4, 2500);
  Learner learner(graph, GetParam() + " dimension=9 validateEvery=0");
  learner.trainEpochs(1);
  // Twins make ties.
  const Rows table = learner.embedding.entities().parameters().rows();
  for (int i = 0; i < 60; ++i) std::ranges::copy(table.row(i), table[300 - 2 * i]);

  const std::vector<QueryRank> ranks = learner.ranks(Part::Test);
  int ties = 0;
  for (size_t slot = 0; slot < ranks.size(); ++slot) {
    const Fact& fact = graph->facts(Part::Test)[slot / 2];
    const auto side = static_cast<Side>(slot % 2);
    const std::vector<float> scores = learner.embedding.decoder().scoreAll(fact.query(side));
    std::vector<float> kept;
    for (Id id = 0; id < table.count; ++id) {
      if (id == fact.at(side) || !graph->partOf(Fact::of(fact.query(side), id))) kept.push_back(scores[id]);
    }
    const auto expectRank = [&](const Standing& standing, std::vector<float> sorted) {
      std::ranges::sort(sorted, std::greater());
      const auto equal = std::ranges::equal_range(sorted, scores[fact.at(side)], std::greater());
      EXPECT_EQ(standing.rank(Ties::Optimistic), equal.begin() - sorted.begin() + 1);
      EXPECT_EQ(standing.rank(Ties::Pessimistic), equal.end() - sorted.begin());
      EXPECT_EQ(standing.rivals + 1, countOf(sorted));
    };
    expectRank(ranks[slot].raw, scores);
    expectRank(ranks[slot].filtered, kept);
    ties += ranks[slot].filtered.tied;
  }
  EXPECT_GT(ties, 50);
}

TEST_P(ModelTest, NeitherThreadsNorSlicesChangeABit) {
  const Graph graph = randomGraph(500, 5, 1000);
  for (const char* options : {" training=sampled negatives=9 optimiser=adam regulariser=n3 batchSize=300",
                              " training=sampled negatives=90 shareNegatives=true batchSize=300",
                              " training=1-vs-all batchSize=900 dimension=2"}) {
    const std::string all =
        GetParam() + smallParts(GetParam()) + " dimension=13 epochs=2 validateEvery=1" + options;
    Learner whole(graph, all);
    whole.trainToEnd();
    const Threads threads(3);
    Learner sliced(graph, all);
    while (!sliced.trainer.advance(std::nullopt, expired())) {
    }
    EXPECT_EQ(sliced.parameters(), whole.parameters()) << options;
    EXPECT_EQ(sliced.trainer.history().back().loss, whole.trainer.history().back().loss);
    EXPECT_EQ(sliced.ranks(Part::Test), whole.ranks(Part::Test));
  }
}

TEST_P(ModelTest, ALearningRateOf1e30DivergesAndLeavesFiniteParameters) {
  for (const char* optimiser : {" optimiser=sgd", " optimiser=adagrad", " optimiser=adam"}) {
    Learner learner(randomGraph(20, 2, 100), GetParam() + optimiser + " learningRate=1e30");
    EXPECT_TRUE(fails([&] { learner.trainToEnd(); }, ErrorCode::Diverged, "diverged at step 1"));
    EXPECT_TRUE(fails([&] { learner.trainer.requireSound(); }, ErrorCode::Diverged, "step 1"));
    for (const float value : learner.parameters()) ASSERT_TRUE(std::isfinite(value));
  }
}

TEST_P(ModelTest, NaNInAVectorGivesNoMetric) {
  const Graph graph = graphOf("[train] r(a, b) r(b, c) r(d, a) [test] r(a, c)");
  for (const char* entity : {"c", "d"}) {
    Learner learner(graph, GetParam());
    learner.trainEpochs(2);
    learner.embedding.entities().parameters().rows()[graph->entities().idOf(entity)][1] = std::nanf("");
    const std::vector<float> before = learner.parameters();
    EXPECT_TRUE(fails([&] { learner.ranks(Part::Test); }, ErrorCode::Diverged, "diverged"));
    EXPECT_TRUE(fails([&] { learner.trainEpochs(1); }, ErrorCode::Diverged, "diverged at step 3"));
    const auto sameOrNaN = [](float a, float b) { return a == b || std::isnan(a); };
    EXPECT_TRUE(std::ranges::equal(before, learner.parameters(), sameOrNaN));
  }
}

// Keeps what is written, and hands it back.
class MemoryArchive final : public Archive {
 public:
  struct Store {
    std::map<std::string, std::pair<int, std::string>> tensors;
    std::map<std::string, std::optional<double>> numbers;
  };

  MemoryArchive(Store& store, bool reads) : Archive(reads), store_(store) {}

  void number(const std::string& name, std::optional<double>& value) override {
    reads() ? value = store_.numbers.at(name) : store_.numbers[name] = value;
  }

 private:
  void exchange(const Tensor& tensor) override {
    const std::span<char> bytes(
        static_cast<char*>(tensor.data),
        static_cast<size_t>(tensor.rows) * tensor.width * (tensor.type == Type::Float64 ? 8 : 4));
    if (!reads()) store_.tensors[tensor.name] = {tensor.rows, {bytes.begin(), bytes.end()}};
    ASSERT_EQ(store_.tensors.at(tensor.name).second.size(), bytes.size());
    std::ranges::copy(store_.tensors.at(tensor.name).second, bytes.begin());
  }
  int storedRows(const std::string& name) override { return store_.tensors.at(name).first; }

  Store& store_;
};

TEST_P(ModelTest, ResumesBitForBitFromAnyPause) {
  const Graph graph = randomGraph(30, 3, 150);
  const std::string options =
      GetParam() + smallParts(GetParam()) +
      " dimension=6 optimiser=adam learningRate=0.2 rateDecay=0.9 batchSize=50 epochs=5 validateEvery=1";
  Learner whole(graph, options);
  whole.trainToEnd();

  auto relay = std::make_unique<Learner>(graph, options);
  for (bool done = false; !done;) {
    // Far enough to end a step or a check, and on into the next.
    for (int slice = 0; slice < 23 && !done; ++slice) done = relay->trainer.advance(std::nullopt, expired());
    relay->trainer.settle();
    MemoryArchive::Store store;
    MemoryArchive writer(store, false);
    exchangeModel(writer, relay->embedding, relay->trainer);
    relay = std::make_unique<Learner>(graph, options);
    MemoryArchive reader(store, true);
    exchangeModel(reader, relay->embedding, relay->trainer);
  }
  EXPECT_EQ(relay->parameters(), whole.parameters());
  for (Learner* learner : {relay.get(), &whole}) learner->trainEpochs(1);
  EXPECT_EQ(relay->parameters(), whole.parameters());
  for (int epoch = 0; epoch < whole.trainer.epoch(); ++epoch) {
    EXPECT_EQ(relay->trainer.history()[epoch].loss, whole.trainer.history()[epoch].loss);
    EXPECT_EQ(relay->trainer.history()[epoch].validationMrr, whole.trainer.history()[epoch].validationMrr);
  }
}

TEST_P(ModelTest, KeepsItsScoresOnAGraphWithOtherIds) {
  const Graph before = graphOf("r(a,b) s(b,c) r(c,gone)");
  const Graph after = graphOf("new(z,c) s(b,c) r(a,b)");
  const std::string options = GetParam() + " reciprocal=true";
  Learner earlier(before, options);
  earlier.trainEpochs(3);
  Learner later(after, options);
  continueRun(earlier.embedding, earlier.trainer, later.embedding, later.trainer);
  for (const char* relation : {"r", "s"})
    EXPECT_EQ(later.score(factOf(*after, "c", relation, "a")),
              earlier.score(factOf(*before, "c", relation, "a")));
  later.trainEpochs(2);
  EXPECT_EQ(later.trainer.epoch(), 5);
  EXPECT_EQ(later.trainer.stepsTaken(), 5);
  EXPECT_EQ(later.trainer.staleEpochs(), 3);
}

TEST(DistMult, ScoresBothDirectionsExactlyAlike) {
  const Graph graph = randomGraph(30, 3, 100);
  const Learner learner(graph, "model=distmult reciprocal=false");
  for (const Fact& fact : graph->facts(Part::Train)) {
    EXPECT_EQ(learner.score(fact), learner.score({fact.tail, fact.relation, fact.head}));
  }
}

}  // namespace
}  // namespace triplelab
