#pragma once

#include <span>

#include "base/rows.h"
#include "kernels/matmul.h"

// Products of a tall matrix with a narrow one, as in a network's layers. Packing the factors would cost such
// a product more than it gains.
namespace triplelab {

// What becomes of a product: out = start + product, and with `relu` no less than zero.
struct Destination {
  static Destination replacing(Rows out) { return {out, {}}; }
  static Destination adding(Rows out) { return {out, out}; }

  Rows out;
  ConstRows start;  // Without data for zero, and with a stride of zero for a bias.
  bool relu = false;

  Destination slice(Range rows) const {
    return {out.slice(rows), start.data ? start.slice(rows) : start, relu};
  }
  Destination columns(Range range) const {
    return {out.columns(range), start.data ? start.columns(range) : start, relu};
  }
};

// left × right, or leftᵀ × right. No matrix may be picked.
void multiplyDense(ConstRows left, Transpose transpose, ConstRows right, const Destination& to);

// Row i of the product is the sum of weights[k × weightStride] × right[others[k]], for k from starts[i] up to
// starts[i + 1].
struct SparseRows {
  const int* starts;
  const Id* others;
  const float* weights;
  int weightStride = 1;
};

void multiplySparse(const SparseRows& left, ConstRows right, const Destination& to);

}  // namespace triplelab
