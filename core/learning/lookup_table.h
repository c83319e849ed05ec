#pragma once

#include <atomic>

#include "base/random.h"
#include "learning/encoder.h"
#include "learning/optimiser.h"
#include "learning/regulariser.h"

namespace triplelab {

// The shallow encoder: each vector is a row of parameters, updated as soon as its gradient arrives.
class LookupTable final : public Encoder {
 public:
  LookupTable(int rows, int width, Optimiser optimiser)
      : parameters_(rows, width), state_(rows, width * optimiser.stateSize()), optimiser_(optimiser) {}

  // Angles are uniform on the circle; other numbers are bell-shaped with the given deviation.
  void randomise(Range rows, const Random& random, Numbers numbers, float deviation);

  Matrix& parameters() { return parameters_; }

  ConstRows vectors() const override { return parameters_.rows(); }
  void beginStep(int64_t step) override { optimiser_.beginStep(step); }
  void prefetch(std::span<const Id> rows) const override;
  void receive(Id row, const float* gradient) override;
  bool endStep() override { return !diverged_.exchange(false); }

 private:
  Matrix parameters_;
  Matrix state_;
  Optimiser optimiser_;
  std::atomic<bool> diverged_ = false;
};

}  // namespace triplelab
