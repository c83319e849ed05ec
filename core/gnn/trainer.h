#pragma once

#include "gnn/predictor.h"
#include "learning/early_stopping.h"

namespace triplelab::gnn {

struct EpochRecord {
  // Means over the examples. The first is with dropout, and NaN stands for no check.
  double loss;
  double validationLoss;
  double validationMetric;
};

// The metric that a task is judged by: the RMSE if all its targets are numbers, the AUC if the others have
// two classes each and are edges or several, and else the accuracy.
Metric mainMetricOf(const Task& task);

// Runs steps and epochs, validates, and stops early. However a run is cut into calls, it gives the same bits.
class Trainer {
 public:
  explicit Trainer(Network& network);

  // Trains until this many epochs have ended, going on from the latest weights. Without a number, trains
  // until finish() says so and then shows the best weights. Returns true on arrival. Fails on divergence.
  bool advance(std::optional<int> untilEpoch, const Deadline& deadline);

  void requireSound() const;
  // Call before changing the weights. Training then goes on from them, and what was best is forgotten.
  void prepareForEdit();
  // The weights and the state of the run. A step that has not changed the weights yet is left out.
  void exchange(Archive& archive);

  int64_t step() const { return step_; }
  int epoch() const { return countOf(history_); }
  const std::vector<EpochRecord>& history() const { return history_; }
  std::optional<Stop> finish() const;
  std::optional<int64_t> divergedAt() const { return divergedAt_; }
  const EarlyStopping& earlyStopping() const { return earlyStopping_; }

 private:
  enum class Phase : uint8_t { Prepare, Forward, Backward };

  void prepareBatch();
  bool runStep(const Deadline& deadline);
  void endStep();
  bool validate(const Deadline& deadline);

  Network& network_;
  const Settings& settings_;
  std::vector<Case> cases_;
  int stepsPerEpoch_;
  EarlyStopping earlyStopping_;
  std::unique_ptr<Predictor> validation_;

  Phase phase_ = Phase::Prepare;
  Batch batch_;
  Pass pass_;
  std::vector<Case> shuffled_;
  int shuffledFor_ = -1;
  double stepLoss_ = 0;

  int64_t step_ = 0;
  double epochLoss_ = 0;
  std::vector<EpochRecord> history_;
  bool validationDue_ = false;
  std::optional<int64_t> divergedAt_;
};

}  // namespace triplelab::gnn
