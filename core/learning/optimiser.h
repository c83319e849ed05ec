#pragma once

#include <cstdint>

namespace triplelab {

// An update larger than this has diverged. Stopping there keeps the parameters, and their products, finite.
constexpr float kLargestUpdate = 1e6F;

[[noreturn]] void failDiverged(int64_t step);

// Updates one row at a time, so that rows without a gradient cost nothing and keep their state.
// The constants are PyTorch's defaults, and Adam corrects its bias by the global step, as SparseAdam does.
class Optimiser {
 public:
  enum class Kind : uint8_t { Adagrad, Adam, Sgd };

  Optimiser(Kind kind, float learningRate) : kind_(kind), learningRate_(learningRate) {}

  // How many numbers of state a parameter has; they start at zero.
  static int stateSize(Kind kind);
  int stateSize() const { return stateSize(kind_); }

  // From the next step on, the learning rate is this share of the first.
  void slowTo(float share) { share_ = share; }
  // Steps count from 0.
  void beginStep(int64_t step);

  // Returns false if any number would have diverged. Those numbers keep their last value.
  bool update(float* row, float* state, const float* gradient, int width) const;

 private:
  Kind kind_;
  float learningRate_;
  float share_ = 1;
  float stepSize_ = 0;
};

}  // namespace triplelab
