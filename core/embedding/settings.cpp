#include "embedding/settings.h"

#include <array>

#include "base/error.h"
#include "embedding/typed/typed_model.h"

namespace triplelab {
namespace {

using Spec = OptionSpec;

constexpr const char* kMarginLosses = "self-adversarial margin logistic";

// The choices of the first come from the registry.
constexpr std::array kSpecs{
    Spec::choice("model", "", "The score function: TransE, or ComplEx under the quick and thorough presets.")
        .adapts(),
    Spec::text("score", "-norm1(h * r.scale + r.shift - t)",
               "Your own score of a head h, a relation r and a tail t. Higher is better.")
        .onlyWith("model", "custom"),
    Spec::choice("preset", "standard quick thorough",
                 "Which defaults to start from: those that suit every model, or ComplEx for a good result "
                 "soon or for the best."),
    Spec::integer("dimension", 1, 1024, 64,
                  "Coordinates in a vector: complex ones for RotatE and ComplEx, and quaternions for QuatE.")
        .adapts(),
    Spec::integer("relationDimension", 1, 1024, 32, "Coordinates in a relation's vector.")
        .adapts()
        .onlyWith("model", "tucker"),
    Spec::integer("filters", 1, 256, 16, "Filters in the convolution.").onlyWith("model", "conve"),

    Spec::integer("norm", 1, 2, 1, "1 adds up the coordinates' distances; 2 is the Euclidean distance.")
        .onlyWith("model", "transe rotate expressive"),
    Spec::choice("encoder", "lookup rgcn",
                 "Where an entity's vector comes from: its own row, or an R-GCN over the training facts."),
    Spec::integer("encoderLayers", 1, 8, 1, "Layers of the R-GCN.").onlyWith("encoder", "rgcn"),
    Spec::integer("bases", 1, 64, 2, "Matrices that the relations mix in a layer.")
        .onlyWith("encoder", "rgcn"),
    Spec::number("messageDropout", 0, 0.95, 0.4, "Share of the messages that a step leaves out.")
        .onlyWith("encoder", "rgcn"),
    Spec::flag("reciprocal", false, "Give each relation a second vector, for its head queries.").adapts(),
    Spec::number("initScale", 0, 10, 0.1, "Standard deviation of the starting vectors.").adapts(),
    Spec::integer("seed", 0, UINT32_MAX, 1, "Seed of the starting vectors, the batches and the negatives."),

    Spec::choice(
        "training", "sampled 1-vs-all labelled",
        "Contrast each fact with sampled negatives, with all entities, or with facts stated to be false.")
        .adapts(),
    Spec::choice("sampler", "uniform bernoulli type-constrained self-adversarial",
                 "How negatives are drawn. Self-adversarial draws uniformly and weighs by score, as the "
                 "loss of that name already does.")
        .onlyWith("training", "sampled"),
    Spec::choice(
        "corrupt", "either alternating head tail",
        "Which side a negative replaces: chosen for each fact, switched each batch, or always the same.")
        .onlyWith("training", "sampled"),
    Spec::integer("negatives", 1, 16384, 32, "Negatives for each fact.")
        .adapts()
        .onlyWith("training", "sampled"),
    Spec::flag("shareNegatives", false, "Draw one set of negatives for the whole batch, which is faster.")
        .adapts()
        .onlyWith("training", "sampled"),
    Spec::flag("filterNegatives", true, "Never use a training fact as a negative.")
        .onlyWith("training", "sampled"),
    Spec::flag("groupAnswers", true, "Score each distinct query once, against all its answers.")
        .onlyWith("training", "1-vs-all"),
    Spec::flag("closedWorld", false, "Count every fact as false that is not listed as true or unknown.")
        .adapts()
        .onlyWith("training", "labelled"),
    Spec::integer("closedWorldSample", 0, 16384, 0,
                  "In a closed world, a query meets its stated false facts and this many others, drawn "
                  "afresh; 0 for all.")
        .onlyWith("training", "labelled"),

    Spec::choice("loss", "cross-entropy margin logistic self-adversarial", "What training minimises.")
        .adapts(),
    Spec::number(
        "margin", 0, 100, 1,
        "The gap that the margin loss asks for. Other losses take margin − distance, or score − margin, as "
        "the logit.")
        .adapts()
        .onlyWith("loss", kMarginLosses),
    Spec::number("temperature", 0.001, 100, 1,
                 "How sharply the self-adversarial loss or sampler favours high scores. Needs one of them.")
        .onlyWith("loss", kMarginLosses),
    Spec::number("negativeWeight", 0.001, 1000, 1,
                 "What the negatives weigh together, relative to the true facts.")
        .onlyWith("loss", "self-adversarial logistic"),
    Spec::choice(
        "regulariser", "none l2 n3 dura",
        "Penalty on each training fact: squares or cubes of its vectors, or squares of its query and answer.")
        .adapts(),
    Spec::number("regularisation", 0, 10, 0.01, "Weight of the penalty.")
        .adapts()
        .onlyWith("regulariser", "l2 n3 dura"),

    Spec::choice("optimiser", "adagrad adam sgd", "How gradients, summed over the batch, become updates."),
    Spec::number("learningRate", 0, 1e30, 0.1, "Size of an update.").adapts(),
    Spec::number("rateDecay", 0, 1, 1, "What each epoch multiplies the learning rate by.").adapts(),
    Spec::integer("batchSize", 1, 1'000'000, 256,
                  "Facts in a step; queries when answers are grouped or labelled.")
        .adapts(),
    Spec::integer("epochs", 0, 1'000'000, 100, "The most passes over the training facts.").adapts(),
    Spec::integer("validateEvery", 0, 1'000'000, 1,
                  "Epochs between checks of the validation MRR; 0 for none.")
        .adapts(),
    Spec::integer("validationFacts", 1, kMaxFacts, 3000,
                  "A check ranks a fixed sample of at most this many facts."),
    Spec::integer(
        "patience", 0, 1'000'000, 10,
        "Stop after this many checks without a new best; 0 never stops. Needs validation facts and checks.")
        .adapts(),
};

ContrastiveLoss lossFrom(const Options& options, std::optional<float> ceiling) {
  const std::string& name = options.text("loss");
  const bool adversarial = name == "self-adversarial" || options.is("sampler", "self-adversarial");
  if (adversarial && name == "cross-entropy") {
    fail(ErrorCode::InvalidOption,
         "The cross-entropy loss weighs negatives by itself, so the self-adversarial ",
         "sampler needs the margin or logistic loss.");
  }
  if (!adversarial && options.given("temperature")) {
    fail(ErrorCode::InvalidOption, "Option \"temperature\" needs the self-adversarial loss or sampler.");
  }
  if (options.is("training", "labelled") && name != "logistic") {
    fail(ErrorCode::InvalidOption,
         "Labelled training judges each fact alone, so it needs the logistic loss.");
  }
  ContrastiveLoss loss;
  if (name != "cross-entropy") {
    loss.kind = name == "margin" ? ContrastiveLoss::Kind::Margin : ContrastiveLoss::Kind::Logistic;
  }
  loss.margin = options.real("margin");
  loss.offset = ceiling ? loss.margin - *ceiling : -loss.margin;
  loss.temperature = adversarial ? options.real("temperature") : 0;
  return loss;
}

}  // namespace

std::span<const OptionSpec> embeddingOptions() {
  static std::string names;
  static const auto specs = [] {
    for (const ModelType& type : modelTypes()) names += concat(type.name, " ");
    names += kTypedModel.name;
    auto all = kSpecs;
    all.front().choiceWords = names;
    return all;
  }();
  return specs;
}

Settings::Settings(const Options& options, const Comparator& comparator)
    : seed(static_cast<uint64_t>(options.number("seed"))),
      reciprocal(options.flag("reciprocal")),
      initScale(options.real("initScale")),
      training(options.choice<Training>("training")),
      sampler(options.choice<Sampler>("sampler")),
      corrupt(options.choice<Corrupt>("corrupt")),
      negatives(options.integer("negatives")),
      shareNegatives(options.flag("shareNegatives")),
      filterNegatives(options.flag("filterNegatives")),
      groupAnswers(options.flag("groupAnswers")),
      closedWorld(options.flag("closedWorld")),
      closedWorldSample(options.integer("closedWorldSample")),
      loss(lossFrom(options, comparator.ceiling())),
      negativeWeight(options.real("negativeWeight")),
      regulariser{options.choice<Regulariser::Kind>("regulariser"), options.real("regularisation")},
      optimiser(options.choice<Optimiser::Kind>("optimiser")),
      learningRate(options.real("learningRate")),
      rateDecay(options.number("rateDecay")),
      batchSize(options.integer("batchSize")),
      epochs(options.integer("epochs")),
      validateEvery(options.integer("validateEvery")),
      validationFacts(options.integer("validationFacts")),
      patience(options.integer("patience")) {
  options.requireAllApply();
  if (!reciprocal && modelTypeIn(options).asksForTailsOnly) {
    fail(ErrorCode::InvalidOption, modelTypeIn(options).title,
         " can only ask for tails, so it needs reciprocal relations.");
  }
  if (regulariser.kind == Regulariser::Kind::Dura && !comparator.isDot()) {
    fail(ErrorCode::InvalidOption,
         "The dura penalty is for the built-in models whose score is a dot product.");
  }
  if (closedWorldSample > 0 && !closedWorld)
    fail(ErrorCode::InvalidOption, "Option \"closedWorldSample\" needs closedWorld.");
  if (reciprocal && isOneSided(corrupt)) {
    fail(ErrorCode::InvalidOption,
         "With reciprocal relations each side has its own vectors, so corrupting only one would leave the "
         "other untrained.");
  }
  if (sampler == Sampler::Bernoulli && corrupt != Corrupt::Either) {
    fail(ErrorCode::InvalidOption,
         "The Bernoulli sampler chooses the side itself, so corrupt must be \"either\".");
  }
}

}  // namespace triplelab
