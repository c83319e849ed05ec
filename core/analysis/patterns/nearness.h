#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "embedding/embedding.h"
#include "logic/patterns.h"

namespace triplelab {

// How near some trained relations are to the condition under which a model captures a pattern.
struct Nearness {
  enum class Kind : uint8_t {
    // `actual` should equal `wanted`. The gap is ‖actual − wanted‖ / (‖actual‖ + ‖wanted‖), from 0 to 1.
    Numbers,
    // The same for angles in degrees. The gap is their mean difference, each weighed by how much entities use
    // its plane.
    Angles,
    // Two steps should lie further apart than `wanted`. `actual` is how far they do, on average over the
    // entities, and the gap is the share that is lacking.
    Apart,
    // For each coordinate, the share of the premise's region in which the conclusion's holds. All should be
    // 1, and the gap is what their mean lacks.
    Inside,
    // The same shares, of which one should be 0. The gap is the least.
    Outside,
  };

  Kind kind;
  std::string actualName;
  std::string wantedName;
  std::vector<float> actual;
  std::vector<float> wanted;
  double gap = 0;
  // For angles: the weights, of which the largest is 1.
  std::vector<float> weights;
};

// The relations stand in the order of the pattern's digits. Empty if the model has no condition for it.
std::optional<Nearness> nearnessOf(const Embedding& embedding, Pattern pattern,
                                   std::span<const Id> relations);

}  // namespace triplelab
