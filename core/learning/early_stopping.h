#pragma once

#include <optional>
#include <vector>

#include "learning/archive.h"
#include "learning/lookup_table.h"

namespace triplelab {

// What ran out when a run ended.
enum class Stop : uint8_t { Epochs, Patience };

// Follows a validation score, keeps a copy of the parameters that earned the best one, and says when to stop.
// The parameters can be switched to the best and back, so that showing the best never disturbs training.
class EarlyStopping {
 public:
  struct Best {
    int epoch;
    double score;
  };

  // A patience of 0 never runs out.
  EarlyStopping(int patience, std::vector<NamedTable> tables)
      : patience_(patience), tables_(std::move(tables)), kept_(tables_.size()) {}

  void observe(int epoch, double score);
  bool exhausted() const { return patience_ > 0 && checksSinceBest_ >= patience_; }
  const std::optional<Best>& best() const { return best_; }

  bool showingBest() const { return showingBest_; }
  void showBest(bool best);

  // Starts afresh from the parameters as they stand.
  void forget();

  void exchange(Archive& archive, int epochs);

 private:
  int patience_;
  std::vector<NamedTable> tables_;
  std::vector<Matrix> kept_;
  std::optional<Best> best_;
  int checksSinceBest_ = 0;
  bool showingBest_ = false;
};

}  // namespace triplelab
