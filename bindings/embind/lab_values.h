#pragma once

#include "analysis/patterns/sketch.h"
#include "analysis/patterns/theory.h"
#include "calls.h"

namespace triplelab::js {

// The request's `contender`, which has the options "model" and "score".
Options contenderOf(const val& request);

val describeTheory(const Theory& theory);
// The fields of each entity and relation, and any shared tensors.
val describeVectors(const Sketch& sketch, bool withEntities);

}  // namespace triplelab::js
