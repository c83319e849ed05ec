#include "learning/early_stopping.h"

#include <utility>

namespace triplelab {

void EarlyStopping::observe(int epoch, double score) {
  checksSinceBest_ = best_ && score <= best_->score ? checksSinceBest_ + 1 : 0;
  // A tie is no progress, but the later parameters have had more training. Small validation sets tie often.
  if (best_ && score < best_->score) return;
  best_ = {epoch, score};
  for (size_t i = 0; i < kept_.size(); ++i) kept_[i] = tables_[i].table->parameters();
}

void EarlyStopping::showBest(bool best) {
  if (!best_ || best == showingBest_) return;
  for (size_t i = 0; i < kept_.size(); ++i) std::swap(kept_[i], tables_[i].table->parameters());
  showingBest_ = best;
}

void EarlyStopping::forget() {
  best_.reset();
  checksSinceBest_ = 0;
  showingBest_ = false;
}

void EarlyStopping::exchange(Archive& archive, int epochs) {
  const auto epoch = static_cast<int>(archive.whole("bestEpoch", best_ ? best_->epoch : 0, 0, epochs));
  if (epoch == 0) return;
  best_ = {epoch, archive.real("bestScore", best_ ? best_->score : 0)};
  checksSinceBest_ = static_cast<int>(archive.whole("checksSinceBest", checksSinceBest_, 0, epochs));
  showingBest_ = archive.whole("usingBest", showingBest_ ? 1 : 0, 0, 1) == 1;
  for (size_t i = 0; i < kept_.size(); ++i) {
    const ConstRows shape = tables_[i].table->vectors();
    archive.parameters(concat(showingBest_ ? "latest." : "best.", tables_[i].name),
                       kept_[i].reshape(shape.count, shape.width));
  }
}

}  // namespace triplelab
