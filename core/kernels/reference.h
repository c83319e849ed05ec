#pragma once

#include <cmath>
#include <span>

#include "kernels/comparator.h"

// What the kernels compute, written plainly and in double precision. Tests hold the kernels to these.
namespace triplelab::reference {

inline double boxDistance(double x, double centre, double halfWidth) {
  const double gap = std::abs(x - centre);
  const double w = 2 * halfWidth + 1;
  return gap <= halfWidth ? gap / w : gap * w - (w - 1) * (w - 1 / w) / 2;
}

inline double compare(Comparison comparison, std::span<const double> q, std::span<const double> c) {
  const size_t n = comparison == Comparison::Moduli ? c.size() / 2 : c.size();
  const bool squares = comparison == Comparison::Euclidean || comparison == Comparison::EuclideanBands;
  double sum = 0;
  const auto add = [&](double distance) { sum += squares ? distance * distance : std::abs(distance); };
  for (size_t i = 0; i < n; ++i) {
    if (comparison == Comparison::Dot) sum -= q[i] * c[i];
    if (comparison == Comparison::Manhattan || comparison == Comparison::Euclidean) add(q[i] - c[i]);
    if (comparison == Comparison::Moduli) add(std::hypot(q[i] - c[i], q[n + i] - c[n + i]));
    if (comparison == Comparison::Scaled) add(q[i] - q[n + i] * c[i]);
    if (comparison >= Comparison::Box) add(boxDistance(c[i], q[i], q[n + i]));
    if (comparison >= Comparison::Bands) add(boxDistance(q[4 * n + i] * c[i], q[2 * n + i], q[3 * n + i]));
  }
  return squares ? -std::sqrt(sum) : -sum;
}

inline double productEntry(ConstRows left, ConstRows right, int row, int column) {
  double sum = 0;
  for (int k = 0; k < right.count; ++k) sum += static_cast<double>(left[row][k]) * right[k][column];
  return sum;
}

}  // namespace triplelab::reference
