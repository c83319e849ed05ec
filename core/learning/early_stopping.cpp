#include "learning/early_stopping.h"

#include <utility>

namespace triplelab {

void EarlyStopping::observe(int epoch, double score) {
  checksSinceBest_ = best_ && score <= best_->score ? checksSinceBest_ + 1 : 0;
  // A tie is no progress, but the later parameters have had more training. Small validation sets tie often.
  if (best_ && score < best_->score) return;
  best_ = {epoch, score};
  for (size_t i = 0; i < kept_.size(); ++i) kept_[i] = *parameters_[i];
}

void EarlyStopping::showBest(bool best) {
  if (!best_ || best == showingBest_) return;
  for (size_t i = 0; i < kept_.size(); ++i) std::swap(kept_[i], *parameters_[i]);
  showingBest_ = best;
}

void EarlyStopping::forget() {
  best_.reset();
  checksSinceBest_ = 0;
  showingBest_ = false;
}

}  // namespace triplelab
