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
    const Settings& settings;
    CommonProduct* product;  // Null unless the batch's common negatives are scored by matrix products.
    RowGradients& entityGradients;
    RowGradients& relationGradients;
    RowGradients& sharedGradients;
  };

  struct Sums {
    double loss = 0;
    double penalty = 0;  // On the queries' rows; that on parameters comes later.
  };

  // `index` picks the chunk's outboxes.
  Sums run(const Context& context, int index, Range queries);

 private:
  double scoreQueries(const Context& context, Range queries);
  double penaliseQueries(const Context& context, Range queries);
  void passBackToCandidates(const Context& context, int i, const float* weights, const float* memo);
  void noteScatteredGradients();
  void passBackThroughBuilder(const Context& context, Range queries);

  RowGradients::Outbox* entities_ = nullptr;
  RowGradients::Outbox* relations_ = nullptr;
  RowGradients::Outbox* shared_ = nullptr;
  Candidates candidates_;
  Tape tape_;
  BuiltQueries built_;

  // The queries that have a gradient, with a row of it for each.
  std::vector<Query> active_;
  Matrix queryGradients_;
  Tape activeTape_;

  // On a small graph each entity is a candidate many times a chunk, and a table of sums beats a note for
  // each.
  bool scatters_ = false;
  Matrix scattered_;
  std::vector<uint8_t> touched_;
};

}  // namespace triplelab
