#pragma once

#include <optional>
#include <string_view>

#include "analysis/patterns/sketch.h"

namespace triplelab {

// Relation parameters under which a pattern's rule holds for all entity vectors of some domain.
struct Witness {
  // Its entities are a lattice over the domain, and its relations are those of the pattern's example.
  Sketch sketch;
  Options options;
  // The lowest accepted score, unless the model accepts by regions.
  std::optional<float> threshold;
  std::string_view domain;

  // The rule's reports on the lattice.
  std::vector<RuleReport> check(Pattern pattern) const;
};

// Every cell that theory answers with yes has one. So has the one-way reading of a bilinear intersection.
std::optional<Witness> witnessOf(std::string_view model, Pattern pattern);

}  // namespace triplelab
