#include "learning/optimiser.h"

#include <cmath>

#include "base/error.h"
#include "kernels/lanes.h"

namespace triplelab {
namespace {

constexpr float kMeanDecay = 0.9F;
constexpr float kSquareDecay = 0.999F;

// Subtracts change.operator()<T>(i) from the row. A NaN fails the comparison too.
template <class Change>
bool descend(float* row, int width, const Change& change) {
  Lanes::batch_bool_type allSound(true);
  bool restSound = true;
  forEachLane(width, [&]<class T>(int i) {
    const T step = change.template operator()<T>(i);
    const auto sound = step * step <= T(kLargestUpdate * kLargestUpdate);
    store(row + i, load<T>(row + i) - xsimd::select(sound, step, T(0.0F)));
    if constexpr (std::is_same_v<T, float>) {
      restSound = restSound && sound;
    } else {
      allSound = allSound & sound;
    }
  });
  return restSound && xsimd::all(allSound);
}

}  // namespace

void failDiverged(int64_t step) {
  fail(ErrorCode::Diverged, "Training diverged at step ", step,
       ", and the model keeps its last finite parameters. Start again with a lower learning rate.");
}

int Optimiser::stateSize(Kind kind) {
  if (kind == Kind::Sgd) return 0;
  return kind == Kind::Adagrad ? 1 : 2;
}

void Optimiser::beginStep(int64_t step) {
  stepSize_ = learningRate_ * share_;
  if (kind_ != Kind::Adam) return;
  const auto unbiased = [&](double decay) { return 1 - std::pow(decay, static_cast<double>(step + 1)); };
  stepSize_ *= static_cast<float>(std::sqrt(unbiased(kSquareDecay)) / unbiased(kMeanDecay));
}

bool Optimiser::update(float* row, float* state, const float* gradient, int width) const {
  const float stepSize = stepSize_;
  if (kind_ == Kind::Sgd) {
    return descend(row, width, [&]<class T>(int i) { return load<T>(gradient + i) * stepSize; });
  }
  if (kind_ == Kind::Adagrad) {
    return descend(row, width, [&]<class T>(int i) {
      const T slope = load<T>(gradient + i);
      const T squares = load<T>(state + i) + slope * slope;
      store(state + i, squares);
      return slope * stepSize / (xsimd::sqrt(squares) + 1e-10F);
    });
  }
  return descend(row, width, [&]<class T>(int i) {
    const T slope = load<T>(gradient + i);
    const T mean = load<T>(state + i) * kMeanDecay + slope * (1 - kMeanDecay);
    const T square = load<T>(state + width + i) * kSquareDecay + slope * slope * (1 - kSquareDecay);
    store(state + i, mean);
    store(state + width + i, square);
    return mean * stepSize / (xsimd::sqrt(square) + 1e-8F);
  });
}

}  // namespace triplelab
