#include "learning/lookup_table.h"

#include <cmath>
#include <numbers>

#include "kernels/comparator.h"
#include "kernels/lanes.h"

namespace triplelab {

namespace {

float dot(const float* a, const float* b, int width) {
  return Comparator::of(Comparison::Dot).scorePair(a, b, width);
}

}  // namespace

void normalise(std::span<float> row) {
  const float length = std::sqrt(dot(row.data(), row.data(), countOf(row)));
  if (length > 0) scaleRow(row.data(), countOf(row), 1 / length);
}

void LookupTable::randomise(Range rows, const Random& random, float deviation) {
  for (Id row = rows.begin; row < rows.end; ++row) {
    Random own = random.forItem(row);
    for (float& value : parameters_.rows().row(row)) {
      value = numbers_ == Numbers::Angles ? (2 * own.uniform() - 1) * std::numbers::pi_v<float>
                                          : own.bell() * deviation;
    }
    if (numbers_ == Numbers::Direction) normalise(parameters_.rows().row(row));
  }
}

void LookupTable::prefetch(std::span<const Id> rows) const {
  if (staysInCache(vectors())) return;
  prefetchRows(parameters_.rows().pick(rows));
  prefetchRows(state_.rows().pick(rows));
}

void LookupTable::receive(Id row, const float* gradient) {
  const std::span<float> vector = parameters_.rows().row(row);
  const int width = countOf(vector);
  if (numbers_ == Numbers::Direction) {
    // Only the part along the sphere counts, as if the score had divided by the length.
    thread_local Matrix scratch;
    float* const tangent = scratch.reshape(1, width).data;
    const float outward = dot(gradient, vector.data(), width);
    forEachLane(width, [&]<class T>(int i) {
      store(tangent + i, load<T>(gradient + i) - load<T>(&vector[i]) * outward);
    });
    gradient = tangent;
  }
  if (!optimiser_.update(vector.data(), state_.rows()[row], gradient, width)) diverged_ = true;
  if (numbers_ == Numbers::Direction) normalise(vector);
}

}  // namespace triplelab
