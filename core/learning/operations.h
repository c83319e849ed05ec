#pragma once

#include <span>

#include "learning/tape.h"

namespace triplelab {

// Element by element, on equal shapes.
Var operator+(const Var& a, const Var& b);
Var operator-(const Var& a, const Var& b);
Var operator*(const Var& a, const Var& b);
Var operator/(const Var& a, const Var& b);
Var operator*(const Var& a, float factor);
inline Var operator-(const Var& a) { return a * -1; }
// x where it is positive, and slope × x elsewhere.
Var leakyRelu(const Var& a, float slope);
inline Var relu(const Var& a) { return leakyRelu(a, 0); }
inline Var abs(const Var& a) { return leakyRelu(a, -1); }
// Its slope at zero counts as zero.
Var sqrt(const Var& a);
Var exp(const Var& a);
Var sigmoid(const Var& a);
Var tanh(const Var& a);

// One number for each row.
Var sum(const Var& a);
Var norm1(const Var& a);
Var norm2(const Var& a);
// From one number for each row to this many copies of it.
Var widen(const Var& a, int width);

// The rows of `a` with those of `b` after them.
Var join(const Var& a, const Var& b);

// These copy nothing.
// Row i of the result is row ids[i] of `a`.
Var gather(const Var& a, std::span<const Id> ids);
// The i-th of `count` equally wide pieces of each row.
Var piece(const Var& a, int i, int count);
Var columns(const Var& a, Range range);
// The first row, this many times.
Var repeat(const Var& a, int times);

inline Var swapHalves(const Var& a) { return join(piece(a, 1, 2), piece(a, 0, 2)); }

// A row of complex numbers holds all real parts and then all imaginary parts.
Var complexProduct(const Var& a, const Var& b);
// e^(iθ) for each angle θ: twice as wide.
Var unitComplex(const Var& angles);
// A row of quaternions holds all real parts, and then those of i, j and k.
Var hamiltonProduct(const Var& a, const Var& b);
Var unitQuaternions(const Var& a);
// For numbers of this many parts: 2 if they are complex, 4 if quaternions.
Var conjugate(const Var& a, int parts);

// Each row of `matrices` holds a matrix, row after row, for the same row of `vectors`.
Var vectorTimesMatrix(const Var& vectors, const Var& matrices);
Var matrixTimesVector(const Var& matrices, const Var& vectors);
// One matrix for all the rows of `a`.
Var matrixProduct(const Var& a, const Var& matrix);

// Slides filters over images without padding. A filter is 3 × 3, or as much of that as the image holds.
struct Convolution {
  Convolution(int imageHeight, int imageWidth)
      : width(imageWidth),
        filterHeight(std::min(3, imageHeight)),
        filterWidth(std::min(3, imageWidth)),
        outHeight(imageHeight - filterHeight + 1),
        outWidth(imageWidth - filterWidth + 1) {}

  int taps() const { return filterHeight * filterWidth; }
  int positions() const { return outHeight * outWidth; }

  // Each row of `images` is an image, line after line. `filters` has a row for each tap and a column for each
  // filter. A row of the result holds every filter's response at the first position, then at the second, …
  Var operator()(const Var& images, const Var& filters) const;

  int width;
  int filterHeight;
  int filterWidth;
  int outHeight;
  int outWidth;
};

}  // namespace triplelab
