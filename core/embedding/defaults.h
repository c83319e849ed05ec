#pragma once

#include "base/options.h"
#include "graph/knowledge_graph.h"

namespace triplelab {

// Fills in the embedding options that the user left open, from those given and from the size of the graph.
// The test facts play no part.
void chooseDefaults(Options& options, const KnowledgeGraph& graph);

}  // namespace triplelab
