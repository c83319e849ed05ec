#pragma once

#include <optional>
#include <vector>

#include "embedding/decoder.h"
#include "graph/knowledge_graph.h"

namespace triplelab {

struct Prediction {
  Id entity;
  float score;
  double rank;  // Among the candidates, with ties at their mean.
  std::optional<Part> part;
};

// The best answers to a query, best first, and equal scores in the order of the vocabulary.
std::vector<Prediction> predict(const KnowledgeGraph& graph, const Decoder& decoder, const Query& query,
                                int top, bool skipTrainingFacts);

}  // namespace triplelab
