#include "gnn/trainer.h"

#include <cmath>
#include <utility>

#include "base/error.h"

namespace triplelab::gnn {
namespace {

// As PyTorch keeps them, with the unbiased variance.
void followMoments(const Pass::Moments& moments, Weights& weights) {
  constexpr float kMomentum = 0.1F;
  if (moments.rows < 2) return;
  const float unbiasing = static_cast<float>(moments.rows) / static_cast<float>(moments.rows - 1);
  for (const int row : {0, 1}) {
    float* const running =
        weights.trained(row == 0 ? moments.mean : moments.variance).parameters().rows().data;
    scaleRow(running, moments.ofBatch.width, 1 - kMomentum);
    addScaled(moments.ofBatch[row], moments.ofBatch.width, kMomentum * (row == 0 ? 1 : unbiasing), running);
  }
}

}  // namespace

Metric mainMetricOf(const Task& task) {
  const std::span<const Target> targets = task.targets();
  if (std::ranges::none_of(targets, &Target::classifies)) return Metric::Rmse;
  const bool binary =
      std::ranges::all_of(targets, [](const Target& target) { return target.outputs() <= 2; });
  return binary && (levelOf(task.kind()) == Level::Edge || targets.size() > 1) ? Metric::Auc
                                                                               : Metric::Accuracy;
}

Trainer::Trainer(Network& network)
    : network_(network),
      settings_(network.settings()),
      cases_(network.task().casesOf(network.task().split()[Part::Train])),
      stepsPerEpoch_(divideUp(countOf(cases_), std::min(settings_.batchSize, countOf(cases_)))),
      earlyStopping_(settings_.patience, network.weights().tables()),
      batch_(network.task().kind() == Kind::Graph && settings_.layers.trainsNodesAlike()) {
  if (settings_.validateEvery > 0 && !network.task().split()[Part::Valid].examples.empty())
    validation_ = std::make_unique<Predictor>(network, Part::Valid);
}

bool Trainer::advance(std::optional<int> untilEpoch, const Deadline& deadline) {
  do {
    requireSound();
    if (validationDue_) {
      if (!validate(deadline)) return false;
    } else if (untilEpoch ? epoch() < *untilEpoch : !finish()) {
      earlyStopping_.showBest(false);
      if (!runStep(deadline)) return false;
    } else {
      phase_ = Phase::Prepare;
      if (!untilEpoch) earlyStopping_.showBest(true);
      return true;
    }
  } while (!deadline.passed());
  return false;
}

void Trainer::prepareBatch() {
  const Task& task = network_.task();
  if (task.kind() == Kind::Link && epoch() > 0) {
    const Stage stage =
        task.split().redrawn(Random(settings_.seed, Stream::Negatives, epoch()), settings_.redraw);
    network_.prepare(batch_, messageGraphOf(task, settings_, stage.messageEdges), task.casesOf(stage));
  } else if (stepsPerEpoch_ > 1) {
    if (std::exchange(shuffledFor_, epoch()) != epoch()) {
      shuffled_ = cases_;
      Random(settings_.seed, Stream::Shuffle, epoch()).shuffle(std::span(shuffled_));
    }
    // Batches of even size, since a last one of a few graphs would jolt the weights.
    const auto start = [&](int64_t batch) {
      return static_cast<int>(batch * countOf(cases_) / stepsPerEpoch_);
    };
    const int64_t batch = step_ % stepsPerEpoch_;
    network_.prepare(batch_, network_.shownAt(Part::Train),
                     slice(std::span(shuffled_), {start(batch), start(batch + 1)}));
  } else if (batch_.cases.empty()) {
    network_.prepare(batch_, network_.shownAt(Part::Train), cases_);
  }
}

bool Trainer::runStep(const Deadline& deadline) {
  if (phase_ == Phase::Prepare) {
    prepareBatch();
    network_.begin(pass_, Random(settings_.seed, Stream::Dropout, step_));
    phase_ = Phase::Forward;
    if (deadline.passed()) return false;
  }
  if (phase_ == Phase::Forward) {
    if (!network_.runLayers(pass_, batch_, deadline)) return false;
    const Var outputs = network_.runHead(pass_, batch_);
    pass_.tape.zeroGradients();
    stepLoss_ = network_.lossOf(batch_.cases, outputs.value, outputs.gradient,
                                1 / static_cast<float>(batch_.cases.size()));
    phase_ = Phase::Backward;
  }
  while (pass_.tape.stepBack()) {
    if (deadline.passed()) return false;
  }
  phase_ = Phase::Prepare;
  endStep();
  return true;
}

void Trainer::endStep() {
  Weights& weights = network_.weights();
  weights.slowTo(static_cast<float>(std::pow(settings_.rateDecay, epoch())));
  const auto areFinite = [](const Pass::Moments& moments) { return allFinite(moments.ofBatch.all()); };
  if (!std::isfinite(stepLoss_) || !std::ranges::all_of(pass_.moments, areFinite) ||
      !weights.update(pass_.weights, step_, settings_.weightDecay)) {
    divergedAt_ = step_ + 1;
    return;
  }
  for (const Pass::Moments& moments : pass_.moments) followMoments(moments, weights);
  epochLoss_ += stepLoss_ / countOf(stepsPerEpoch_ > 1 ? cases_ : batch_.cases);
  if (++step_ % stepsPerEpoch_ != 0) return;
  history_.push_back({std::exchange(epochLoss_, 0), NAN, NAN});
  validationDue_ = validation_ && (epoch() % settings_.validateEvery == 0 || epoch() == settings_.epochs);
}

bool Trainer::validate(const Deadline& deadline) {
  if (!validation_->advance(deadline)) return false;
  validationDue_ = false;
  if (!validation_->isFinite()) {
    divergedAt_ = step_;
    return true;
  }
  std::vector<MetricReport> reports;
  reports.reserve(network_.task().targets().size());
  for (int target = 0; target < countOf(network_.task().targets()); ++target)
    reports.push_back(validation_->report(target));
  const Metric metric = mainMetricOf(network_.task());
  EpochRecord& record = history_.back();
  record.validationLoss = validation_->loss();
  record.validationMetric = meanFigures(reports)[metric].value.value_or(NAN);
  // The loss is the squared RMSE, but weighs several targets evenly.
  const bool byLoss =
      settings_.selectsByLoss || metric == Metric::Rmse || std::isnan(record.validationMetric);
  // Accuracies tie often, and then the lower loss is better.
  constexpr double kTieBreak = 1e-9;
  earlyStopping_.observe(
      epoch(), byLoss ? -record.validationLoss : record.validationMetric - kTieBreak * record.validationLoss);
  return true;
}

std::optional<Stop> Trainer::finish() const {
  if (validationDue_) return std::nullopt;
  if (earlyStopping_.exhausted()) return Stop::Patience;
  return epoch() >= settings_.epochs ? std::optional(Stop::Epochs) : std::nullopt;
}

void Trainer::requireSound() const {
  if (divergedAt_) failDiverged(*divergedAt_);
}

void Trainer::prepareForEdit() {
  phase_ = Phase::Prepare;
  if (validation_) validation_ = std::make_unique<Predictor>(network_, Part::Valid);
  validationDue_ = false;
  earlyStopping_.forget();
  divergedAt_.reset();
}

void Trainer::exchange(Archive& archive) {
  network_.weights().exchange(archive);
  archive.list("history", Archive::Type::Float64, history_);
  const int64_t epochStart = int64_t{epoch()} * stepsPerEpoch_;
  step_ = epochStart + archive.whole("stepsInEpoch", step_ - epochStart, 0, stepsPerEpoch_ - 1);
  epochLoss_ = archive.real("epochLoss", epochLoss_);
  validationDue_ =
      archive.whole("validationDue", validationDue_ ? 1 : 0, 0, validation_ && epoch() > 0 ? 1 : 0) == 1;
  if (const int64_t at = archive.whole("divergedAtStep", divergedAt_.value_or(0), 0, step_ + 1); at > 0)
    divergedAt_ = at;
  earlyStopping_.exchange(archive, epoch());
}

}  // namespace triplelab::gnn
