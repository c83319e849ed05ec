#pragma once

#include <cstdint>
#include <vector>

#include "base/parallel.h"
#include "embedding/query_chunk.h"

namespace triplelab {

struct StepResult {
  // Sums over the batch.
  double loss = 0;
  double penalty = 0;
  int answers = 0;
  bool diverged = false;
};

// Computes one batch's gradient and hands it to the encoders. The first phase runs over chunks of queries and
// only reads; the second runs over the touched rows. So the result is the same on any number of threads.
class TrainingStep {
 public:
  struct Encoders {
    Encoder& entities;
    Encoder& relations;
    Encoder& shared;
  };

  TrainingStep(const Model& model, Encoders encoders, Feed& feed, const Settings& settings);

  // Starts or goes on with this step. Returns true when it is done, and result() is then valid.
  bool advance(int64_t step, const Deadline& deadline);
  const StepResult& result() const { return result_; }

  // Whether the step has paused with only some rows updated.
  bool isUpdating() const { return stage_ == Stage::Rows; }
  // Drops a step that is not updating yet.
  void abandon();

 private:
  enum class Stage : uint8_t { Select, CommonCandidates, Queries, CommonGradients, Rows };

  void select(int64_t step);
  bool packCommonCandidates(const Deadline& deadline);
  bool runQueries(const Deadline& deadline);
  bool computeCommonGradients(const Deadline& deadline);
  bool updateRows(const Deadline& deadline);

  const Model& model_;
  Encoders encoders_;
  Feed& feed_;
  const Settings& settings_;

  Stage stage_ = Stage::Select;
  ParallelLoop loop_;
  Batch batch_;
  bool usesProduct_ = false;
  CommonProduct product_;
  std::vector<Range> pieces_;
  std::vector<QueryChunk> chunks_;
  std::vector<QueryChunk::Sums> sums_;
  RowGradients entityGradients_;
  RowGradients relationGradients_;
  RowGradients sharedGradients_;
  StepResult result_;
};

}  // namespace triplelab
