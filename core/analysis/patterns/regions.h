#pragma once

#include <span>
#include <vector>

#include "logic/patterns.h"

namespace triplelab {

// For BoxE's and ExpressivE's rows. In each coordinate a relation is a region of the plane of head against
// tail: a rectangle, or two crossing bands. Gives for each coordinate the share of the premise's region, on a
// lattice, that lies in the region of the conclusion's atom. A premise that nothing satisfies has share 1.
std::vector<float> regionShares(Pattern pattern, std::span<const std::vector<float>> rows, int coordinates);

}  // namespace triplelab
