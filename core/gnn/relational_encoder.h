#pragma once

#include "embedding/embedding.h"

namespace triplelab::gnn {

// R-GCN layers over the training facts, from the entity table to the decoder. Each adds its input to its
// output.
std::unique_ptr<GraphEncoder> makeRelationalEncoder(Embedding& embedding);

}  // namespace triplelab::gnn
