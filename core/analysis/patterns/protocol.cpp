#include "analysis/patterns/protocol.h"

#include <array>

#include "embedding/fact_scorer.h"

namespace triplelab {

std::span<const OptionSpec> patternOptions() {
  static constexpr std::array kSpecs{
      OptionSpec::integer("seeds", 1, 1000, 5, "Trials in a cell."),
      OptionSpec::integer("seed", 0, 4e9, 1, "Seed of the first trial; the others count up from it."),
      OptionSpec::flag("tangled", false,
                       "Let the copies of a rule share their entities, which makes cycles and is harder."),
      OptionSpec::integer("width", 1, 256, 16, "Real numbers in an entity's vector."),
      OptionSpec::integer("steps", 1, 100'000, 300, "Training steps, each on the whole graph."),
  };
  return kSpecs;
}

Options modelChoice(std::string_view name, std::string_view score) {
  Options options(embeddingOptions());
  options.set("model", std::string(name));
  if (!score.empty()) options.set("score", std::string(score));
  return options;
}

Options protocolFor(Options model, const Schedule& schedule) {
  const auto [width, steps, seed, memorises] = schedule;
  Options options = std::move(model);
  options.set("dimension", 1.0);
  const std::unique_ptr<Model> smallest = modelFor(options);
  const bool distance = smallest->comparator().isDistance();
  const std::initializer_list<std::pair<std::string_view, OptionValue>> settings{
      {"dimension", static_cast<double>(std::max(1, width / smallest->pointWidth()))},
      {"relationDimension", 4.0},
      {"filters", 4.0},
      {"norm", 1.0},
      {"reciprocal", modelTypeIn(options).asksForTailsOnly},
      {"initScale", 0.5},
      {"seed", static_cast<double>(seed)},
      {"training", "labelled"},
      {"closedWorld", !memorises},
      {"closedWorldSample", memorises ? 0.0 : 4.0},
      {"loss", "logistic"},
      {"margin", 4.0},
      {"negativeWeight", memorises ? 1.0 : 2.0},
      {"regulariser", distance || memorises ? "none" : "l2"},
      {"regularisation", 0.01},
      {"optimiser", "adam"},
      {"learningRate", 0.05},
      {"rateDecay", 1.0},
      {"batchSize", 1e6},
      {"epochs", static_cast<double>(steps)},
      {"validateEvery", 0.0},
  };
  for (const auto& [name, value] : settings) {
    if (options.applies(name)) options.set(name, value);
  }
  return options;
}

bool Run::advance(const Deadline& deadline) {
  const int last = embedding.settings().epochs;
  // Whole steps, since reading the clock inside one would cost as much as the step.
  do {
    trainer.advance(trainer.step() + 1, Deadline::never());
  } while (trainer.epoch() < last && !deadline.passed());
  return trainer.epoch() == last;
}

std::vector<float> Run::scores(std::span<const Fact> facts) const {
  return scoreFacts(embedding.decoder(), facts);
}

}  // namespace triplelab
