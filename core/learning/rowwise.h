#pragma once

#include "kernels/lanes.h"
#include "learning/tape.h"

// The loops of the operations that work coordinate by coordinate. A row holds its coordinates' first parts,
// then their second parts, and so on.
namespace triplelab {

// One row of an operation, going forward.
struct Operands {
  const float* a;
  const float* b;
  float* out;
  float constant;
};

// One row of an operation, going backward.
struct Flow {
  const float* out;
  const float* upstream;
  const float* a;
  const float* b;
  float* intoA;
  float* intoB;
  float constant;
};

// Records an operation that maps coordinates of InParts numbers to coordinates of OutParts. Both directions
// get the index of a coordinate and the number of coordinates. A unary operation passes its operand twice.
template <int InParts, int OutParts, class Forward, class Backward>
Var rowwise(const Var& a, const Var& b, Forward forward, Backward /*backward*/, float constant = 0) {
  assert(a.rows() == b.rows() && a.width() == b.width());
  const auto backwardRows = [](const Tape::Step& step) {
    const int length = step.a.width() / InParts;
    for (int row = 0; row < step.out.rows(); ++row) {
      const Flow flow{step.out.value[row],  step.out.gradient[row], step.a.value[row], step.b.value[row],
                      step.a.gradient[row], step.b.gradient[row],   step.constant};
      forEachLane(length, [&]<class T>(int i) { Backward{}.template operator()<T>(flow, i, length); });
    }
  };
  const int length = a.width() / InParts;
  const auto [out, values] = a.tape->record(a.rows(), length * OutParts, {backwardRows, a, b, constant});
  for (int row = 0; row < values.count; ++row) {
    const Operands operands{a.value[row], b.value[row], values[row], constant};
    forEachLane(length, [&]<class T>(int i) { forward.template operator()<T>(operands, i, length); });
  }
  return out;
}

}  // namespace triplelab
