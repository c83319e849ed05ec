#include <algorithm>
#include <cmath>

#include "embedding/parameter_edit.h"
#include "gnn/relational_encoder.h"
#include "support.h"

namespace triplelab {
namespace {

const char* const kOverfits =
    "model=complex dimension=16 regulariser=none validateEvery=1 patience=3 epochs=200";

TEST(Trainer, StopsEarlyAndKeepsTheBestParameters) {
  const Graph graph = randomGraph(80, 3, 500);
  Learner learner(graph, kOverfits);
  learner.trainToEnd();
  const EarlyStopping::Best best = learner.trainer.earlyStopping().best().value_or(EarlyStopping::Best{});
  EXPECT_EQ(learner.trainer.finish(), Stop::Patience);
  EXPECT_EQ(learner.trainer.epoch(), best.epoch + 3);
  for (const EpochRecord& record : learner.trainer.history()) EXPECT_LE(record.validationMrr, best.score);
  EXPECT_EQ(learner.mrr(Part::Valid), best.score);

  Learner shorter(graph, kOverfits);
  shorter.trainEpochs(best.epoch);
  EXPECT_EQ(learner.parameters(), shorter.parameters());
}

TEST(Trainer, GoesOnAfterAStopAsIfItHadNeverStopped) {
  const Graph graph = randomGraph(80, 3, 500);
  Learner stopped(graph, kOverfits);
  stopped.trainToEnd();
  stopped.trainEpochs(2);
  Learner straight(graph, kOverfits);
  straight.trainEpochs(stopped.trainer.epoch());
  EXPECT_EQ(stopped.parameters(), straight.parameters());
}

TEST(Trainer, ReadersBetweenSlicesSeeWholeSteps) {
  const Graph graph = randomGraph(3000, 3, 2000);
  const std::string options =
      "training=sampled shareNegatives=false negatives=20 dimension=16 batchSize=200 validateEvery=0";
  Learner sliced(graph, options);
  Learner stepped(graph, options);
  int settled = 0;
  while (!sliced.trainer.advance(3, expired())) {
    const int64_t before = sliced.trainer.step();
    sliced.trainer.settle();
    settled += sliced.trainer.step() > before ? 1 : 0;
    stepped.trainer.advance(sliced.trainer.step(), Deadline::never());
    ASSERT_EQ(sliced.parameters(), stepped.parameters());
  }
  EXPECT_EQ(settled, 3);
}

TEST(Trainer, UpdatesTouchedRowsOnly) {
  const Graph graph = randomGraph(500, 2, 40);
  Learner learner(graph,
                  "model=distmult training=sampled loss=logistic negatives=1 batchSize=4 optimiser=adam "
                  "regulariser=l2 dimension=1");
  learner.trainer.advance(5, Deadline::never());
  const std::vector<float> before = learner.parameters();
  learner.trainer.advance(6, Deadline::never());
  const std::vector<float> after = learner.parameters();
  int changed = 0;
  for (int i = 0; i < 500; ++i) changed += before[i] != after[i] ? 1 : 0;
  EXPECT_GT(changed, 4);
  EXPECT_LE(changed, 4 * 3);
}

TEST(Trainer, FitsFactsMarkedTrueAndFalse) {
  // A directed triangle without loops: a rotation by 120° fits it, and no translation can.
  const Graph graph = graphOf("r(a,b) r(b,c) r(c,a) [false] r(a,a) r(b,b) r(c,c) r(b,a) r(c,b) r(a,c)");
  const auto separates = [&](const char* model) {
    Learner learner(graph, concat("training=labelled dimension=4 epochs=300 model=", model));
    learner.trainToEnd();
    const auto scoreOf = [&](const Fact& fact) { return learner.score(fact); };
    return scoreOf(std::ranges::min(graph->facts(Part::Train), {}, scoreOf)) >
           scoreOf(std::ranges::max(graph->facts(Part::False), {}, scoreOf));
  };
  for (const char* model : {"rotate", "complex", "boxe", "expressive", "rescal", "simple", "tucker", "quate"})
    EXPECT_TRUE(separates(model)) << model;
  EXPECT_FALSE(separates("distmult"));
  EXPECT_FALSE(separates("transe"));
}

TEST(Trainer, AnEditIsAllOrNothingAndRevivesADivergedModel) {
  Learner learner(graphOf("r(a,b) r(b,c)"), "model=transe dimension=2 learningRate=1e30");
  EXPECT_TRUE(fails([&] { learner.trainEpochs(1); }, ErrorCode::Diverged, "step 1"));
  const std::vector<float> before = learner.parameters();
  std::vector<ParameterChange> changes{{"entities", {"b"}, {1, 2}}, {"relations", {"r"}, {0, std::nanf("")}}};
  EXPECT_TRUE(fails([&] { editParameters(learner.embedding, learner.trainer, changes); },
                    ErrorCode::InvalidData, "\"r\" has"));
  EXPECT_EQ(learner.parameters(), before);
  changes.pop_back();
  editParameters(learner.embedding, learner.trainer, changes);
  EXPECT_EQ(learner.parameters()[3], 2);
  EXPECT_FALSE(learner.trainer.divergedAt());
}

TEST(Trainer, EachEpochMultipliesTheRate) {
  const std::string options =
      "model=distmult optimiser=sgd training=1-vs-all batchSize=1000 validateEvery=0 ";
  const Graph graph = randomGraph(10, 2, 30);
  Learner slowing(graph, options + "rateDecay=0.25");
  Learner steady(graph, options + "rateDecay=1");
  for (Learner* learner : {&slowing, &steady}) learner->trainEpochs(1);
  const std::vector<float> start = steady.parameters();
  ASSERT_EQ(slowing.parameters(), start);
  for (Learner* learner : {&slowing, &steady}) learner->trainEpochs(1);
  for (size_t i = 0; i < start.size(); ++i)
    ASSERT_NEAR(slowing.parameters()[i] - start[i], (steady.parameters()[i] - start[i]) / 4, 1e-6);
}

TEST(Trainer, KeepsPairREsEntitiesOnTheSphere) {
  Learner learner(graphOf("r(a,b) r(b,c) s(c,a)"), "model=pairre dimension=2");
  editParameters(learner.embedding, learner.trainer, {{{"entities", {"a"}, {3, 4}}}});
  EXPECT_FLOAT_EQ(learner.parameters()[0], 0.6F);
  learner.trainEpochs(5);
  EXPECT_NE(learner.parameters()[0], 0.6F);
  for (int i = 0; i < 6; i += 2)
    EXPECT_NEAR(std::hypot(learner.parameters()[i], learner.parameters()[i + 1]), 1, 1e-6);
}

TEST(Settings, RefuseOptionsThatContradictOrDoNothing) {
  const Graph graph = randomGraph(10, 2, 30);
  const std::vector<std::pair<const char*, const char*>> cases{
      {"training=1-vs-all negatives=5", "\"negatives\" has no effect when training is 1-vs-all"},
      {"model=complex norm=2", "\"norm\" has no effect"},
      {"reciprocal=true corrupt=tail", "leave the other untrained"},
      {"sampler=bernoulli corrupt=tail", "chooses the side itself"},
      {"sampler=self-adversarial loss=cross-entropy", "weighs negatives by itself"},
      {"loss=logistic temperature=2", "needs the self-adversarial"},
      {"model=conve reciprocal=false", "ConvE can only ask for tails"},
      {"model=transe regulariser=dura", "dot product"},
      {"training=labelled loss=margin", "needs the logistic loss"},
  };
  for (const auto& given : cases) {
    EXPECT_TRUE(fails([&] { Learner(graph, given.first); }, ErrorCode::InvalidOption, given.second));
  }
}

TEST(Settings, AnyOneOptionBringsTheOthersThatItNeeds) {
  for (const Graph& graph : {randomGraph(10, 2, 30), randomGraph(30'000, 2, 30)}) {
    for (const OptionSpec& spec : embeddingOptions()) {
      const std::vector<std::string> choices = spec.choices();
      std::vector<OptionValue> values(choices.begin(), choices.end());
      if (values.empty()) values.push_back(spec.fallback());
      for (const OptionValue& value : values) {
        Options options = optionsFrom(embeddingOptions(), "dimension=2");
        options.set(spec.name, value);
        EXPECT_NO_THROW(Embedding(graph, options, gnn::makeRelationalEncoder)) << spec.name;
      }
    }
  }
}

TEST(Settings, CorruptingOneSideTurnsReciprocalsOff) {
  const Graph graph = randomGraph(200, 3, 1500);
  EXPECT_TRUE(Learner(graph, "model=complex corrupt=either").embedding.settings().reciprocal);
  EXPECT_FALSE(Learner(graph, "model=complex corrupt=tail").embedding.settings().reciprocal);
}

TEST(Settings, RefuseAModelThatWouldNotFitInMemory) {
  const Graph graph = randomGraph(200'000, 2, 30);
  EXPECT_TRUE(fails([&] { Learner(graph, "model=rotate dimension=1024"); }, ErrorCode::TooLarge,
                    "the limit is 1500 MB"));
  for (const char* options :
       {"model=tucker dimension=1024 relationDimension=1024", "model=conve dimension=1024 filters=256"})
    EXPECT_TRUE(fails([&] { Learner(randomGraph(10, 2, 30), options); }, ErrorCode::TooLarge,
                      "the limit is 1500 MB"));
}

}  // namespace
}  // namespace triplelab
