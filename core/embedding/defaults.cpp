#include "embedding/defaults.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "embedding/model.h"
#include "embedding/settings.h"

// The numbers here were chosen by validation MRR; docs/options.md says on what.
namespace triplelab {
namespace {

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
      options.suggest(needed, spec.neededValues.front());
    }
  }
}

// Distance models learn best from self-adversarial negatives, and bilinear ones from a softmax over many.
void chooseObjective(Options& options, const KnowledgeGraph& graph, const Size& size, const Model& model) {
  const bool distance = model.comparator().isDistance();
  const bool adversarial = options.given("temperature") || options.text("sampler") == "self-adversarial";
  if (distance || adversarial) options.suggest("loss", "self-adversarial");
  followGiven(options, "loss");
  const bool softmax = options.text("loss") == "cross-entropy";
  options.suggest("training", softmax && !distance && !size.isLarge() ? "1-vs-all" : "sampled");
  followGiven(options, "training");
  if (options.text("training") == "labelled") options.suggest("loss", "logistic");
  if (options.text("training") == "1-vs-all" && !adversarial) {
    options.suggest("loss", "cross-entropy");
    followGiven(options, "loss");
  }
  if (options.text("loss") != "self-adversarial" && options.text("sampler") != "self-adversarial")
    options.withhold("temperature");
  options.suggest("closedWorld", graph.facts(Part::False).empty());

  // Distances between random vectors grow with the root of their width.
  const double apart = std::max(1.0, std::round(0.8 * tuningOf(options).margin * std::sqrt(model.entities().width)));
  const double scoreMargin = options.text("loss") == "margin" ? 1 : 0;
  options.suggest("margin", distance ? apart : scoreMargin);
}

void chooseNegatives(Options& options, const Size& size, const Model& model) {
  options.suggest("shareNegatives", size.isLarge() && !options.given("negatives"));
  // Shared negatives of a dot product cost almost nothing, since they make one matrix product.
  const bool cheap = options.flag("shareNegatives") && !model.comparator().isDistance() &&
                     options.text("sampler") != "type-constrained";
  double negatives = size.isToy() ? 8 : 32;
  if (size.isLarge()) negatives = cheap ? 1024 : 64;
  options.suggest("negatives", negatives);
}

void chooseOptimisation(Options& options, const Size& size, const Model& model) {
  const bool distance = model.comparator().isDistance();
  const bool softmax = options.text("loss") == "cross-entropy";
  // Toy graphs are for seeing what a model can express, which reciprocal relations would change.
  const bool bothSides = !isOneSided(options.choice<Corrupt>("corrupt"));
  options.suggest("reciprocal", modelTypeIn(options).asksForTailsOnly || (softmax && bothSides && !size.isToy()));
  // The margin loss sees only differences of distances, so nothing else would stop the vectors from growing.
  const bool drifts = distance && options.text("loss") == "margin";
  if (!distance || drifts) options.suggest("regulariser", drifts ? "l2" : tuningOf(options).penalisesQueries ? "dura" : "n3");
  followGiven(options, "regulariser");
  // The fewer facts an entity has, the easier it is to memorise them.
  const double weight = std::clamp(0.07 * std::sqrt(size.entities / size.facts), 0.01, 0.1);
  options.suggest("regularisation", drifts ? 0.05 : toThousandths(weight * tuningOf(options).regularisation));

  double rate = toThousandths((distance ? 0.15 : 0.3) * tuningOf(options).learningRate);
  if (options.text("optimiser") != "adagrad") rate = size.isToy() ? 0.05 : 0.01;
  options.suggest("learningRate", rate);
}

void chooseSchedule(Options& options, const Size& size) {
  const bool sampled = options.text("training") == "sampled";
  double examples = size.facts;
  if (!sampled) examples = options.flag("groupAnswers") ? size.queries : 2 * size.facts;
  const double batch = std::bit_floor(static_cast<uint32_t>(std::clamp(examples / 12, 32.0, 512.0)));
  options.suggest("batchSize", batch);
  options.suggest("epochs", size.isToy() ? 300 : std::round(std::clamp(2.5e6 / size.facts, 10.0, 150.0)));

  // Validate as often as takes about a quarter of the training time. A pair costs three times as much to
  // train on.
  const double trainingPairs = examples * (sampled ? options.number("negatives") : size.entities);
  const double validationPairs =
      2 * std::min(size.validFacts, options.number("validationFacts")) * size.entities;
  const double every = std::clamp(std::round(4 * validationPairs / (3 * trainingPairs)), 1.0, 10.0);
  constexpr double kNegligiblePairs = 1e6;
  options.suggest("validateEvery", validationPairs <= kNegligiblePairs ? 1.0 : every);
  const double epochsToWait = size.isToy() ? 100 : 25;
  options.suggest("patience", std::ceil(epochsToWait / std::max(1.0, options.number("validateEvery"))));
}

}  // namespace

void chooseDefaults(Options& options, const KnowledgeGraph& graph) {
  const Size size(graph);
  options.suggest("dimension", (size.isToy() ? 16.0 : 64.0) * tuningOf(options).dimension);
  options.suggest("relationDimension", size.isToy() ? 8.0 : 16.0);
  const std::unique_ptr<Model> model = modelFor(options);
  chooseObjective(options, graph, size, *model);
  chooseNegatives(options, size, *model);
  chooseOptimisation(options, size, *model);
  chooseSchedule(options, size);
}

}  // namespace triplelab
