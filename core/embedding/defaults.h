#pragma once

#include "base/options.h"
#include "graph/knowledge_graph.h"

namespace triplelab {

// Fills in the embedding options that the user left open, from those given and from the size of the graph.
// Of the facts it reads only the training ones.
void chooseDefaults(Options& options, const KnowledgeGraph& graph);

}  // namespace triplelab
