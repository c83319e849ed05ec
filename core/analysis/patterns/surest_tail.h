#pragma once

#include <vector>

#include "embedding/decoder.h"

namespace triplelab {

// The score of a fact whose tail is this vector, and no entity's.
float scoreWithTail(const Decoder& decoder, const Query& query, std::span<const float> tail);

// Moves a fact's tail uphill, to where the model is surest of the fact, along the level of the relation
// `other`, which must go on rejecting the pair. It goes at most ten times the vector's length. A distance
// soon reaches its summit; a bilinear score has none.
std::vector<float> surestTail(const Decoder& decoder, const Fact& fact, Id other, float threshold);

}  // namespace triplelab
