#include "embedding/defaults.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "embedding/model.h"
#include "embedding/settings.h"

// The numbers here were chosen by validation MRR; docs/options.md says on what.
namespace triplelab {
namespace {

enum class Preset : uint8_t { Standard, Quick, Thorough };

Preset presetOf(const Options& options) { return options.choice<Preset>("preset"); }

struct Size {
  explicit Size(const KnowledgeGraph& graph)
      : entities(graph.entities().size()),
        facts(countOf(graph.facts(Part::Train))),
        queries(graph.index(Part::Train).queryCount()),
        validFacts(countOf(graph.facts(Part::Valid))) {}

  bool isToy() const { return facts <= 500; }
  // Too many entities to score them all for every query.
  bool isLarge() const { return entities > 5000; }

  double entities;
  double facts;
  double queries;
  double validFacts;
};

const Tuning& tuningOf(const Options& options) { return modelTypeIn(options).tuning; }

// Defaults are shown to users, so they have no more digits than they need.
double toThousandths(double value) { return std::round(1000 * value) / 1000; }

// An option that the user gave asks for whatever it needs: negatives=8 means sampled training.
void followGiven(Options& options, std::string_view needed) {
  for (const OptionSpec& spec : options.specs()) {
    if (spec.needs == needed && options.given(spec.name) && !options.applies(spec.name)) {
      options.suggest(needed, spec.neededValues().front().c_str());
    }
  }
}

// Distance models learn best from self-adversarial negatives, and bilinear ones from a softmax over many.
void chooseObjective(Options& options, const KnowledgeGraph& graph, const Size& size, const Model& model) {
  const bool distance = model.comparator().isDistance();
  const bool adversarial = options.given("temperature") || options.is("sampler", "self-adversarial");
  if (distance || adversarial) options.suggest("loss", "self-adversarial");
  followGiven(options, "loss");
  const bool softmax = options.is("loss", "cross-entropy");
  options.suggest("training",
                  softmax && model.comparator().isDot() && !size.isLarge() ? "1-vs-all" : "sampled");
  followGiven(options, "training");
  if (options.is("training", "labelled")) options.suggest("loss", "logistic");
  if (options.is("training", "1-vs-all") && !adversarial) {
    options.suggest("loss", "cross-entropy");
    followGiven(options, "loss");
  }
  if (!options.is("loss", "self-adversarial") && !options.is("sampler", "self-adversarial"))
    options.withhold("temperature");
  options.suggest("closedWorld",
                  graph.facts(Part::False).empty() || options.integer("closedWorldSample") > 0);

  // Distances between random vectors grow with the root of their width.
  const double apart =
      std::max(1.0, std::round(0.8 * tuningOf(options).margin * std::sqrt(model.entities().width)));
  const double scoreMargin = options.is("loss", "margin") ? 1 : 0;
  options.suggest("margin", distance ? apart : scoreMargin);
}

void chooseNegatives(Options& options, const Size& size, const Model& model) {
  options.suggest("shareNegatives", size.isLarge() && !options.given("negatives"));
  // Shared negatives of a dot product cost almost nothing, since they make one matrix product.
  const bool cheap = options.flag("shareNegatives") && model.comparator().isDot() &&
                     !options.is("sampler", "type-constrained");
  double negatives = size.isToy() ? 8 : 32;
  if (size.isLarge()) negatives = cheap ? 512 : 64;
  options.suggest("negatives", negatives);
}

void chooseModel(Options& options, const Size& size) {
  const Preset preset = presetOf(options);
  if (preset != Preset::Standard || options.is("regulariser", "dura")) options.suggest("model", "complex");
  followGiven(options, "model");
  followGiven(options, "encoder");
  constexpr std::array kWidening{1.0, 2.75, 4.0};
  double dimension = size.isToy() ? 16 : 64;
  // Wide vectors learn more in an epoch, so even the quick preset has them.
  if (preset != Preset::Standard) dimension *= size.isLarge() ? 2 : kWidening[static_cast<size_t>(preset)];
  options.suggest("dimension", dimension * tuningOf(options).dimension);
  options.suggest("relationDimension", size.isToy() ? 8.0 : 16.0);
}

void choosePenalty(Options& options, const Size& size, const Model& model) {
  const bool distance = model.comparator().isDistance();
  // The margin loss sees only differences of distances, so nothing else would stop the vectors from growing.
  const bool drifts = distance && options.is("loss", "margin");
  if (drifts) options.suggest("regulariser", "l2");
  const bool onQueries = model.comparator().isDot() && (tuningOf(options).penalisesQueries || size.isLarge());
  if (!distance) options.suggest("regulariser", onQueries ? "dura" : "n3");
  followGiven(options, "regulariser");

  // The fewer facts an entity has, the easier it is to memorise them.
  const double sparseness = std::sqrt(size.entities / size.facts);
  double weight = std::clamp((presetOf(options) == Preset::Quick ? 0.04 : 0.07) * sparseness, 0.01, 0.1);
  if (options.is("regulariser", "dura"))
    weight = size.isLarge() ? std::clamp(0.15 * sparseness, 0.05, 0.1) : 0.025;
  options.suggest("regularisation", drifts ? 0.05 : toThousandths(weight * tuningOf(options).regularisation));
}

void chooseOptimisation(Options& options, const Size& size, const Model& model) {
  const bool distance = model.comparator().isDistance();
  const bool bothSides = !isOneSided(options.choice<Corrupt>("corrupt"));
  // Toy graphs are for seeing what a model can express, which reciprocal relations would change.
  const bool helps = options.is("loss", "cross-entropy") && bothSides && !size.isToy();
  options.suggest("reciprocal", helps || modelTypeIn(options).asksForTailsOnly);

  constexpr std::array kRates{0.3, 0.14, 0.2};
  double rate = size.isLarge() ? kRates[0] : kRates[options.choice<size_t>("preset")];
  rate = toThousandths((distance ? 0.15 : rate) * tuningOf(options).learningRate);
  if (!distance && size.isLarge() && size.facts > 10 * size.entities) rate = std::min(rate, 0.1);
  if (!options.is("optimiser", "adagrad")) rate = size.isToy() ? 0.05 : 0.01;
  options.suggest("learningRate", rate);
  const bool hurries = presetOf(options) == Preset::Quick && !size.isLarge() && !size.isToy();
  options.suggest("rateDecay", hurries ? 0.9 : 1.0);
  const bool startsSmall = size.isLarge() || presetOf(options) != Preset::Standard;
  options.suggest("initScale", startsSmall && !distance && !tuningOf(options).penalisesQueries ? 0.01 : 0.1);
}

double epochsFor(const Size& size, Preset preset) {
  if (size.isToy()) return 300;
  if (preset == Preset::Quick) return std::clamp(1e5 / size.facts, size.isLarge() ? 5.0 : 8.0, 50.0);
  return preset == Preset::Thorough ? std::clamp(8e6 / size.facts, 10.0, 100.0)
                                    : std::clamp(2.5e6 / size.facts, 10.0, 150.0);
}

void chooseSchedule(Options& options, const Size& size) {
  const bool sampled = options.is("training", "sampled");
  double examples = size.facts;
  if (!sampled) examples = options.flag("groupAnswers") ? size.queries : 2 * size.facts;
  // An encoder runs over the whole graph at every step, so it takes few steps.
  const double mostInABatch = options.is("encoder", "lookup") ? 512 : 4096;
  const double batch = std::bit_floor(static_cast<uint32_t>(std::clamp(examples / 12, 32.0, mostInABatch)));
  options.suggest("batchSize", batch);
  options.suggest("epochs", std::round(epochsFor(size, presetOf(options)) *
                                       (size.isToy() || size.isLarge() ? 1 : tuningOf(options).epochs)));

  // Validate as often as takes about a quarter of the training time. A pair costs three times as much to
  // train on.
  const double trainingPairs = examples * (sampled ? options.number("negatives") : size.entities);
  const double validationPairs =
      2 * std::min(size.validFacts, options.number("validationFacts")) * size.entities;
  const double every = std::clamp(std::round(4 * validationPairs / (3 * trainingPairs)), 1.0, 10.0);
  constexpr double kNegligiblePairs = 1e6;
  options.suggest("validateEvery", validationPairs <= kNegligiblePairs ? 1.0 : every);
  if (presetOf(options) == Preset::Quick && !size.isToy() && !options.given("patience"))
    options.suggest("validateEvery", 0.0);
  const double epochsToWait = size.isToy() ? 100 : 25;
  options.suggest("patience", std::ceil(epochsToWait / std::max(1.0, options.number("validateEvery"))));
}

}  // namespace

void chooseDefaults(Options& options, const KnowledgeGraph& graph) {
  const Size size(graph);
  chooseModel(options, size);
  const std::unique_ptr<Model> model = modelFor(options);
  chooseObjective(options, graph, size, *model);
  chooseNegatives(options, size, *model);
  choosePenalty(options, size, *model);
  chooseOptimisation(options, size, *model);
  chooseSchedule(options, size);
}

}  // namespace triplelab
