#include "analysis/nearest.h"

#include <algorithm>
#include <cmath>

#include "base/sorted.h"
#include "kernels/comparator.h"

namespace triplelab {

std::vector<Neighbour> nearestTo(ConstRows points, std::span<const Addend> sum, Distance distance, int top) {
  const Comparator& dot = Comparator::of(Comparison::Dot);
  const bool cosine = distance == Distance::Cosine;
  const auto inverseLength = [&](const float* row) {
    const float square = dot.scorePair(row, row, points.width);
    return square > 0 ? 1 / std::sqrt(square) : 0;
  };
  std::vector<float> target(points.width);
  for (const auto& [id, factor] : sum) {
    const float scale = cosine ? factor * inverseLength(points[id]) : factor;
    for (int i = 0; i < points.width; ++i) target[i] += scale * points[id][i];
  }

  std::vector<float> closeness(points.count);
  (cosine ? dot : Comparator::of(Comparison::Euclidean)).score(target.data(), points, closeness.data());
  const float scale = inverseLength(target.data());
  std::vector<Id> others;
  for (Id id = 0; id < points.count; ++id) {
    if (cosine) closeness[id] = std::min(1.0F, closeness[id] * scale * inverseLength(points[id])) - 1;
    if (std::ranges::find(sum, id, &Addend::id) == sum.end()) others.push_back(id);
  }
  std::vector<Neighbour> nearest;
  for (const Id id : sortBest(others, closeness, top)) nearest.push_back({id, 0 - closeness[id]});
  return nearest;
}

}  // namespace triplelab
