#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <span>

namespace triplelab {

// Of one figure over at least one run.
struct Spread {
  explicit Spread(std::span<const double> values)
      : mean(std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size())),
        lowest(std::ranges::min(values)),
        highest(std::ranges::max(values)) {
    if (values.size() == 1) return;
    double squares = 0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    deviation = std::sqrt(squares / static_cast<double>(values.size() - 1));
  }

  double mean;
  double lowest;
  double highest;
  std::optional<double> deviation;  // The sample's, which one run does not have.
};

}  // namespace triplelab
