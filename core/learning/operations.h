#pragma once

#include <span>

#include "learning/tape.h"

namespace triplelab {

// Element by element, on equal shapes.
Var operator+(const Var& a, const Var& b);
Var operator*(const Var& a, const Var& b);
Var operator-(const Var& a);

// Row i of the result is row ids[i] of `a`. Copies nothing.
Var gather(const Var& a, std::span<const Id> ids);

// A row of complex numbers holds all real parts and then all imaginary parts.
Var complexProduct(const Var& a, const Var& b);
Var conjugate(const Var& a);
// e^(iθ) for each angle θ: twice as wide.
Var unitComplex(const Var& angles);

}  // namespace triplelab
