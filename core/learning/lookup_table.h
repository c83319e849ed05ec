#pragma once

#include <atomic>

#include "base/random.h"
#include "learning/encoder.h"
#include "learning/optimiser.h"
#include "learning/regulariser.h"

namespace triplelab {

// Gives a row length 1, unless it is zero.
void normalise(std::span<float> row);

// The shallow encoder: each vector is a row of parameters, updated as soon as its gradient arrives.
class LookupTable final : public Encoder {
 public:
  LookupTable(int rows, int width, Numbers numbers, Optimiser optimiser)
      : parameters_(rows, width),
        state_(rows, width * optimiser.stateSize()),
        numbers_(numbers),
        optimiser_(optimiser) {}

  // Angles are uniform on the circle; other numbers are bell-shaped with the given deviation.
  void randomise(Range rows, const Random& random, float deviation);

  Optimiser& optimiser() { return optimiser_; }
  Matrix& parameters() { return parameters_; }
  // The optimiser's, a row for each vector.
  Matrix& state() { return state_; }

  ConstRows vectors() const override { return parameters_.rows(); }
  void beginStep(int64_t step) override { optimiser_.beginStep(step); }
  void prefetch(std::span<const Id> rows) const override;
  void receive(Id row, const float* gradient) override;
  bool endStep() override { return !diverged_.exchange(false); }

 private:
  Matrix parameters_;
  Matrix state_;
  Numbers numbers_;
  Optimiser optimiser_;
  std::atomic<bool> diverged_ = false;
};

struct NamedTable {
  const char* name;
  LookupTable* table;
};

}  // namespace triplelab
