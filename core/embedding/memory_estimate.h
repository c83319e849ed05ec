#pragma once

#include "embedding/model.h"
#include "embedding/settings.h"
#include "graph/knowledge_graph.h"

namespace triplelab {

// Of the 2 GB that WebAssembly can count on, the rest is left for the graph and for results.
constexpr double kMaxModelBytes = 1.5e9;

// About the most memory that training and ranking take.
double estimateBytes(const KnowledgeGraph& graph, const Model& model, const Settings& settings);

}  // namespace triplelab
