#pragma once

#include <cmath>
#include <span>

#include "kernels/comparator.h"

// What the kernels compute, written plainly and in double precision. Tests hold the kernels to these.
namespace triplelab::reference {

inline double compare(Comparison comparison, std::span<const double> q, std::span<const double> c) {
  const size_t length = comparison == Comparison::Moduli ? q.size() / 2 : q.size();
  double sum = 0;
  for (size_t i = 0; i < length; ++i) {
    if (comparison == Comparison::Dot) sum += q[i] * c[i];
    if (comparison == Comparison::Manhattan) sum -= std::abs(q[i] - c[i]);
    if (comparison == Comparison::Euclidean) sum += (q[i] - c[i]) * (q[i] - c[i]);
    if (comparison == Comparison::Moduli) sum -= std::hypot(q[i] - c[i], q[length + i] - c[length + i]);
  }
  return comparison == Comparison::Euclidean ? -std::sqrt(sum) : sum;
}

inline double productEntry(ConstRows left, ConstRows right, int row, int column) {
  double sum = 0;
  for (int k = 0; k < right.count; ++k) sum += static_cast<double>(left[row][k]) * right[k][column];
  return sum;
}

}  // namespace triplelab::reference
