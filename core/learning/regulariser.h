#pragma once

#include <cstdint>

namespace triplelab {

// What the numbers of a parameter row stand for. Those from Angles on have no size that a penalty could
// shrink: a Direction is a row of length 1, and Rotations are quaternions whose length is ignored.
enum class Numbers : uint8_t { Real, Complex, Quaternions, Angles, Direction, Rotations };

// How many real numbers make one.
constexpr int partsOf(Numbers numbers) {
  if (numbers == Numbers::Quaternions || numbers == Numbers::Rotations) return 4;
  return numbers == Numbers::Complex ? 2 : 1;
}

// A penalty on the size of a row: weight × Σ|x|² (L2) or weight × Σ|x|³ (N3), where |x| is the modulus of a
// complex number or a quaternion. Dura is L2 too, but falls on a query's row in place of the vectors that
// built it, so no parameter can take up the scale unpunished.
struct Regulariser {
  enum class Kind : uint8_t { None, L2, N3, Dura };

  Kind kind = Kind::None;
  float weight = 0;

  bool affects(Numbers numbers) const {
    return kind != Kind::None && weight > 0 && numbers < Numbers::Angles;
  }
  bool affectsQueries() const { return kind == Kind::Dura && weight > 0; }

  // Adds the gradient of `times` × the penalty, and returns that much penalty.
  float apply(const float* row, int width, Numbers numbers, float times, float* gradient) const;
};

}  // namespace triplelab
