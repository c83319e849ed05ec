#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "embedding/embedding.h"
#include "embedding/ranker.h"
#include "embedding/training_step.h"
#include "learning/early_stopping.h"

namespace triplelab {

struct EpochRecord {
  // Means over the epoch's true answers.
  double loss = 0;
  double penalty = 0;
  std::optional<double> validationMrr;
};

// Runs steps and epochs, validates, and stops early. However a run is cut into calls, it gives the same bits.
class Trainer {
 public:
  explicit Trainer(Embedding& embedding);

  // Trains up to the given step, going on from the latest parameters. Without one, trains until finish() says
  // so and then shows the best parameters. Returns true on arrival. Fails on divergence.
  bool advance(std::optional<int64_t> untilStep, const Deadline& deadline);

  // The step at which this many more epochs have ended, and then this many more steps.
  int64_t stepAfter(int epochs, int steps) const {
    return std::max(step_, (int64_t{epoch()} + epochs) * stepsPerEpoch()) + steps;
  }

  // For readers between slices: completes an update that paused halfway.
  void settle();
  // Fails if training has diverged.
  void requireSound() const;
  // Call before changing the parameters. Training then goes on from them, and what was best is forgotten.
  void prepareForEdit();

  // Goes on from a run on another graph, at the start of an epoch. That run's history becomes stale.
  void follow(const Trainer& earlier);
  // The state of the run, and the parameters that are not on show. Needs a settled trainer.
  void exchange(Archive& archive);

  // Which step of the feed comes next.
  int64_t step() const { return step_; }
  // The same, unless the run began on another graph.
  int64_t stepsTaken() const { return step_ + stepOffset_; }
  // The epochs at the start of the history that ran on another graph.
  int staleEpochs() const { return staleEpochs_; }
  int stepsPerEpoch() const { return feed_->stepsPerEpoch(); }
  int epoch() const { return countOf(history_); }
  const std::vector<EpochRecord>& history() const { return history_; }
  // The mean loss of the last step.
  std::optional<double> lastLoss() const { return lastLoss_; }
  std::optional<Stop> finish() const;
  std::optional<int64_t> divergedAt() const { return divergedAt_; }
  const EarlyStopping& earlyStopping() const { return earlyStopping_; }
  Feed& feed() { return *feed_; }

 private:
  bool runStep(const Deadline& deadline);
  bool validate(const Deadline& deadline);

  Embedding& embedding_;
  std::unique_ptr<Feed> feed_;
  TrainingStep trainingStep_;
  std::vector<Fact> validationFacts_;
  EarlyStopping earlyStopping_;

  int64_t step_ = 0;
  int64_t stepOffset_ = 0;
  int staleEpochs_ = 0;
  std::optional<double> lastLoss_;
  EpochRecord epochSums_;
  int64_t epochAnswers_ = 0;
  std::vector<EpochRecord> history_;
  bool validationDue_ = false;
  std::unique_ptr<Ranker> validation_;
  std::optional<int64_t> divergedAt_;
};

}  // namespace triplelab
