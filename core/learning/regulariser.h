#pragma once

#include <cstdint>

namespace triplelab {

// What the numbers of a parameter row stand for.
enum class Numbers : uint8_t { Real, Complex, Angles };

// A penalty on the size of a row: weight × Σ|x|² (L2) or weight × Σ|x|³ (N3), where |x| is the modulus of a
// complex number. Angles have no size and go free.
struct Regulariser {
  enum class Kind : uint8_t { None, L2, N3 };

  Kind kind = Kind::None;
  float weight = 0;

  bool affects(Numbers numbers) const {
    return kind != Kind::None && weight > 0 && numbers != Numbers::Angles;
  }

  // Adds the gradient of `times` × the penalty, and returns that much penalty.
  float apply(const float* row, int width, Numbers numbers, float times, float* gradient) const;
};

}  // namespace triplelab
