#include "learning/regulariser.h"

#include "kernels/lanes.h"

namespace triplelab {

float Regulariser::apply(const float* row, int width, Numbers numbers, float times, float* gradient) const {
  const float scale = weight * times;
  LaneSum penalty;
  if (kind == Kind::N3 && partsOf(numbers) > 1) {
    const int length = width / partsOf(numbers);
    forEachLane(length, [&]<class T>(int i) {
      T square(0.0F);
      for (int at = i; at < width; at += length) square += load<T>(row + at) * load<T>(row + at);
      const T modulus = xsimd::sqrt(square);
      penalty += square * modulus;
      for (int at = i; at < width; at += length)
        addTo(gradient + at, modulus * (3 * scale) * load<T>(row + at));
    });
  } else {
    const bool cubic = kind == Kind::N3;
    const float slope = (cubic ? 3.0F : 2.0F) * scale;
    forEachLane(width, [&]<class T>(int i) {
      const T value = load<T>(row + i);
      const T grown = cubic ? value * xsimd::abs(value) : value;
      penalty += grown * value;
      addTo(gradient + i, grown * slope);
    });
  }
  return scale * penalty.total();
}

}  // namespace triplelab
