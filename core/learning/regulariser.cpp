#include "learning/regulariser.h"

#include "kernels/lanes.h"

namespace triplelab {

float Regulariser::apply(const float* row, int width, Numbers numbers, float times, float* gradient) const {
  const float scale = weight * times;
  LaneSum penalty;
  if (kind == Kind::N3 && numbers == Numbers::Complex) {
    const int length = width / 2;
    forEachLane(length, [&]<class T>(int i) {
      const T re = load<T>(row + i);
      const T im = load<T>(row + length + i);
      const T square = re * re + im * im;
      const T modulus = xsimd::sqrt(square);
      penalty += square * modulus;
      addTo(gradient + i, modulus * (3 * scale) * re);
      addTo(gradient + length + i, modulus * (3 * scale) * im);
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
