#include "embedding/trainer.h"

#include <cmath>
#include <utility>

#include "base/error.h"

namespace triplelab {
namespace {

std::vector<Fact> sampleForValidation(const KnowledgeGraph& graph, const Settings& settings) {
  if (settings.validateEvery == 0) return {};
  std::vector<Fact> facts(graph.facts(Part::Valid).begin(), graph.facts(Part::Valid).end());
  if (countOf(facts) > settings.validationFacts) {
    // The same sample for every seed, so that their checks compare.
    Random(0, Stream::Validation).shuffle(std::span(facts));
    facts.resize(settings.validationFacts);
  }
  return facts;
}

}  // namespace

Trainer::Trainer(Embedding& embedding)
    : embedding_(embedding),
      feed_(Feed::make(embedding.graph(), embedding.settings())),
      trainingStep_(embedding.model(), {embedding.entityEncoder(), embedding.relations(), embedding.shared()},
                    *feed_, embedding.settings()),
      validationFacts_(sampleForValidation(embedding.graph(), embedding.settings())),
      earlyStopping_(embedding.settings().patience, embedding.tables()) {}

bool Trainer::advance(std::optional<int64_t> untilStep, const Deadline& deadline) {
  do {
    requireSound();
    if (validationDue_) {
      if (!validate(deadline)) return false;
    } else if (trainingStep_.isUpdating() || (untilStep ? step_ < *untilStep : !finish())) {
      earlyStopping_.showBest(false);
      if (!runStep(deadline)) return false;
    } else {
      trainingStep_.abandon();
      if (!untilStep) earlyStopping_.showBest(true);
      return true;
    }
  } while (!deadline.passed());
  return false;
}

bool Trainer::runStep(const Deadline& deadline) {
  const Settings& settings = embedding_.settings();
  const auto share = static_cast<float>(std::pow(settings.rateDecay, epoch() - staleEpochs_));
  for (const NamedTable& named : embedding_.tables()) named.table->optimiser().slowTo(share);
  if (!trainingStep_.advance(step_, deadline)) return false;
  const StepResult& result = trainingStep_.result();
  if (result.diverged) {
    divergedAt_ = stepsTaken() + 1;
    return true;
  }
  if (result.answers > 0) lastLoss_ = result.loss / result.answers;
  epochSums_.loss += result.loss;
  epochSums_.penalty += result.penalty;
  epochAnswers_ += result.answers;
  if (++step_ % stepsPerEpoch() != 0) return true;

  const auto answers = static_cast<double>(std::exchange(epochAnswers_, 0));
  history_.push_back({epochSums_.loss / answers, epochSums_.penalty / answers, std::nullopt});
  epochSums_ = {};
  const int done = epoch() - staleEpochs_;
  validationDue_ =
      !validationFacts_.empty() && (done % settings.validateEvery == 0 || done == settings.epochs);
  return true;
}

bool Trainer::validate(const Deadline& deadline) {
  if (!validation_) {
    validation_ =
        std::make_unique<Ranker>(embedding_.graph(), embedding_.decoder(), validationFacts_, Part::Valid);
  }
  if (!validation_->advance(deadline)) return false;
  RankAverage average;
  for (const QueryRank& rank : validation_->ranks()) average.add(rank.filtered.rank(Ties::Realistic));
  history_.back().validationMrr = average.mean().mrr;
  earlyStopping_.observe(epoch(), average.mean().mrr);
  validation_.reset();
  validationDue_ = false;
  return true;
}

std::optional<Stop> Trainer::finish() const {
  if (validationDue_) return std::nullopt;
  if (earlyStopping_.exhausted()) return Stop::Patience;
  if (epoch() - staleEpochs_ >= embedding_.settings().epochs) return Stop::Epochs;
  return std::nullopt;
}

void Trainer::settle() {
  if (trainingStep_.isUpdating()) runStep(Deadline::never());
}

void Trainer::requireSound() const {
  if (divergedAt_) failDiverged(*divergedAt_);
}

void Trainer::prepareForEdit() {
  settle();
  trainingStep_.abandon();
  validation_.reset();
  validationDue_ = false;
  earlyStopping_.forget();
  divergedAt_.reset();
}

void Trainer::follow(const Trainer& earlier) {
  history_ = earlier.history_;
  staleEpochs_ = epoch();
  step_ = int64_t{epoch()} * stepsPerEpoch();
  stepOffset_ = earlier.stepsTaken() - step_;
}

void Trainer::exchange(Archive& archive) {
  std::vector<std::array<double, 3>> rows;
  rows.reserve(history_.size());
  for (const EpochRecord& record : history_)
    rows.push_back({record.loss, record.penalty, record.validationMrr.value_or(NAN)});
  archive.list("history", Archive::Type::Float64, rows);
  history_.clear();
  for (const auto& [loss, penalty, mrr] : rows)
    history_.push_back({loss, penalty, std::isnan(mrr) ? std::nullopt : std::optional(mrr)});

  constexpr int64_t kMost = int64_t{1} << 52;
  const int64_t taken = archive.whole("steps", stepsTaken(), 0, kMost);
  const int64_t epochStart = int64_t{epoch()} * stepsPerEpoch();
  step_ = epochStart + archive.whole("stepsInEpoch", step_ - epochStart, 0, stepsPerEpoch() - 1);
  stepOffset_ = taken - step_;
  staleEpochs_ = static_cast<int>(archive.whole("staleEpochs", staleEpochs_, 0, epoch()));
  archive.number("lastLoss", lastLoss_);
  epochSums_.loss = archive.real("epochLoss", epochSums_.loss);
  epochSums_.penalty = archive.real("epochPenalty", epochSums_.penalty);
  epochAnswers_ = archive.whole("epochAnswers", epochAnswers_, 0, kMost);
  const bool canValidate = epoch() > 0 && !validationFacts_.empty();
  validationDue_ = archive.whole("validationDue", validationDue_ ? 1 : 0, 0, canValidate ? 1 : 0) == 1;
  if (const int64_t at = archive.whole("divergedAtStep", divergedAt_.value_or(0), 0, kMost); at > 0)
    divergedAt_ = at;
  earlyStopping_.exchange(archive, epoch());
}

}  // namespace triplelab
