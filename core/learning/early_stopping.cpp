#include "learning/early_stopping.h"

#include <utility>

namespace triplelab {

void EarlyStopping::observe(int epoch, double score) {
  if (best_ && score <= best_->score) {
    ++checksSinceBest_;
    return;
  }
  best_ = {epoch, score};
  checksSinceBest_ = 0;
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
