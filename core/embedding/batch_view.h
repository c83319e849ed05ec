#pragma once

#include <optional>
#include <vector>

#include "embedding/decoder.h"
#include "embedding/feed.h"

namespace triplelab {

// A step's batch as a student should see it: the same negatives that training draws, with their present
// scores. Unlike training, it also knows which of them are held-out truths.
struct BatchView {
  struct Candidate {
    Id entity;
    float score;
    float share;  // Of the loss's push on this query's negatives.
    std::optional<Part> part;
  };

  struct Example {
    Query query;
    std::vector<Candidate> answers;
    std::vector<Candidate> negatives;  // The largest shares first.
    int negativeCount = 0;
  };

  std::vector<Example> examples;  // Spread evenly over the batch.
  int queries = 0;
  int64_t negatives = 0;
  int64_t heldOutNegatives = 0;
  int64_t trainingNegatives = 0;
};

BatchView viewBatch(const KnowledgeGraph& graph, const Decoder& decoder, Feed& feed,
                    const ContrastiveLoss& loss, int64_t step, int maxExamples, int maxNegatives);

}  // namespace triplelab
