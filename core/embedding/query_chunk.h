#pragma once

#include <vector>

#include "embedding/common_product.h"
#include "embedding/decoder.h"
#include "embedding/feed.h"
#include "learning/row_gradients.h"

namespace triplelab {

// The first phase of a step, for a few queries: build them, score them, take the loss, and note what each
// entity and relation is owed. It changes no parameter. The notes point into the chunk.
class alignas(64) QueryChunk {
 public:
  struct Context {
    Decoder decoder;
    const Feed& feed;
    const Batch& batch;
    const ContrastiveLoss& loss;
    CommonProduct* product;  // Null unless the batch's common negatives are scored by matrix products.
    RowGradients& entityGradients;
    RowGradients& relationGradients;
  };

  // Returns the summed loss. `index` picks the chunk's outboxes.
  double run(const Context& context, int index, Range queries);

 private:
  double forward(const Context& context, Range queries);
  void keepActiveQueries(const Context& context, Range queries);
  void backward(const Context& context, Range queries, RowGradients::Outbox& entities);
  void scatterCandidateGradients(const Context& context, RowGradients::Outbox& entities);
  void noteCandidatePairs(const Context& context, RowGradients::Outbox& entities);

  Candidates candidates_;
  Tape tape_;
  BuiltQueries built_;
  // For each of candidates_.own.
  std::vector<float> scores_;
  std::vector<float> weights_;
  // The queries that have a gradient, and their lists in candidates_.own.
  std::vector<Query> active_;
  std::vector<Range> activeLists_;
  Matrix scattered_;
};

}  // namespace triplelab
