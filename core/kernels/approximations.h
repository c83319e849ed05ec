#pragma once

#include <bit>
#include <cstdint>
#include <numbers>

#include "kernels/lanes.h"

// Functions on just the range that the hot loops need, for T = Lanes and T = float. They use plain arithmetic
// only, so unlike the processors' own estimates they give the same bits everywhere.
namespace triplelab {

// c₀ + x (c₁ + x (c₂ + …))
template <class T, class... Rest>
T polynomial(T x, float first, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return T(first);
  } else {
    return polynomial(x, rest...) * x + first;
  }
}

inline uint32_t bitsOf(float x) { return std::bit_cast<uint32_t>(x); }
inline auto bitsOf(Lanes x) { return xsimd::bitwise_cast<uint32_t>(x); }
inline float fromBits(uint32_t bits) { return std::bit_cast<float>(bits); }
inline Lanes fromBits(decltype(bitsOf(Lanes())) bits) { return xsimd::bitwise_cast<float>(bits); }

// Adding this to a float rounds it to a whole number, which is then in the low bits.
constexpr float kRounder = 0x1.8p23F;

// eˣ for x ≤ 0, with a relative error below 3e-6. Below e⁻⁴⁰ it is zero, since denormal numbers are very slow
// on some processors.
template <class T>
T decay(T x) {
  const T exponent = x * std::numbers::log2e_v<float>;
  const T rounded = exponent + (kRounder + 127);
  const T fraction = exponent - (rounded - (kRounder + 127));
  const T power =
      polynomial(fraction, 1.0F, 0.693146978F, 0.240222421F, 0.0555073375F, 0.00967151345F, 0.00132647296F);
  return xsimd::select(x < T(-40.0F), T(0.0F), power * fromBits(bitsOf(rounded) << 23));
}

// log(1 + x) for x from 0 to 1, with a relative error below 1e-6: the series of 2 atanh(x / (2 + x)).
template <class T>
T logOnePlus(T x) {
  const T s = x / (x + 2.0F);
  return s * polynomial(s * s, 2.0F, 2.0F / 3, 2.0F / 5, 2.0F / 7, 2.0F / 9, 2.0F / 11);
}

}  // namespace triplelab
