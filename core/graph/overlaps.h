#pragma once

#include <span>

#include "graph/links.h"

namespace triplelab {

// How often two relations join the same pair of entities, in the same direction or the opposite one.
class Overlaps {
 public:
  struct Overlap {
    int arrow;  // Of the other relation, as seen from the head of this one.
    int pairs;

    Id other() const { return arrow / 2; }
    bool isReversed() const { return static_cast<Side>(arrow % 2) == Side::Head; }
  };

  // Fails if so many relations join the same pairs that comparing them would take too long.
  Overlaps(const Links& links, int relationCount);

  // In the order of the other relations. A relation can overlap with its own reverse.
  std::span<const Overlap> of(Id relation) const { return lists_[relation]; }
  int factCount(Id relation) const { return factCounts_[relation]; }

 private:
  Ragged<Overlap> lists_;
  std::vector<int> factCounts_;
};

}  // namespace triplelab
