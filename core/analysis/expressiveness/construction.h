#pragma once

#include <string_view>

#include "analysis/patterns/sketch.h"
#include "graph/knowledge_graph.h"

namespace triplelab {

// The parameters that prove a model fully expressive, written down without training: each true fact scores
// 1, each false one −1, and all others 0. There is one for RESCAL, SimplE and TuckER.
struct Construction {
  Options options;
  Sketch sketch;
};

Construction construct(const KnowledgeGraph& graph, std::string_view model);

}  // namespace triplelab
