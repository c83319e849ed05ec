#pragma once

#include "base/error.h"
#include "base/options.h"
#include "embedding/trainer.h"

namespace triplelab {

// The bars that a trial must clear, fixed before any run.
constexpr double kLeastFit = 0.9;
constexpr double kLeastAuc = 0.9;
// Scores this close are a tie. Where a model cannot part two kinds of fact, the jitter of its last steps
// would otherwise put all of one kind above all of the other.
constexpr float kTieWidth = 0.1F;
constexpr double kLeastAccepted = 0.5;

std::span<const OptionSpec> patternOptions();

// The options "model" and "score" of an embedding.
Options modelChoice(std::string_view name, std::string_view score = {});

struct Schedule {
  int width;  // Real numbers for an entity.
  int steps;
  uint64_t seed;
  // Only the listed facts count and nothing is penalised, since nothing has to generalise.
  bool memorises = false;
};

// The one way in which every model is trained on labelled facts.
Options protocolFor(Options model, const Schedule& schedule);

// Returns false if the action fails by diverging, which for an experiment is a result.
template <class Action>
bool staysFinite(const Action& action) {
  try {
    action();
    return true;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::Diverged) throw;
    return false;
  }
}

// A model in training.
struct Run {
  Run(std::shared_ptr<const KnowledgeGraph> graph, Options options)
      : embedding(std::move(graph), std::move(options)), trainer(embedding) {
    embedding.finish();
  }

  // Returns true once training has ended. Fails on divergence, as scores() does.
  bool advance(const Deadline& deadline);
  std::vector<float> scores(std::span<const Fact> facts) const;
  // A fact is accepted from this score up.
  float threshold() const { return -embedding.settings().loss.offset; }

  Embedding embedding;
  Trainer trainer;
};

}  // namespace triplelab
