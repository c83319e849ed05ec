#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/rows.h"

namespace triplelab {

// The cosine distance is 1 − the cosine of the angle, and 1 if either vector is zero.
enum class Distance : uint8_t { Cosine, Euclidean };

struct Neighbour {
  Id id;
  float distance;
};

struct Addend {
  Id id;
  float factor;
};

// The points nearest to a sum of some of them, nearest first, without those that make the sum. One addend
// gives a point's neighbours, and b − a + c completes an analogy. Under the cosine, the addends count with
// length 1, as is usual for word vectors.
std::vector<Neighbour> nearestTo(ConstRows points, std::span<const Addend> sum, Distance distance, int top);

}  // namespace triplelab
