#pragma once

#include "embedding/trainer.h"
#include "graph/graph_builder.h"
#include "learning/archive.h"

// What a saved model holds besides its labels and options. docs/saving.md describes the file.
namespace triplelab {

void writeFacts(Archive& archive, const KnowledgeGraph& graph);
// Into an empty builder.
void readFacts(Archive& archive, std::span<const std::string> entities,
               std::span<const std::string> relations, GraphBuilder& builder);

// Reading needs a model made for the saved graph with the saved options.
void exchangeModel(Archive& archive, Embedding& embedding, Trainer& trainer);

}  // namespace triplelab
