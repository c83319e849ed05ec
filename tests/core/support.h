#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/random.h"
#include "embedding/trainer.h"

namespace triplelab {

using Graph = std::shared_ptr<const KnowledgeGraph>;

// From words such as "model=transe dimension=3 reciprocal=true".
Options optionsFrom(std::span<const OptionSpec> specs, const std::string& words);

Graph graphOf(const std::string& text, const std::string& split = "valid=0 test=0");
// With its own split, and entity labels e0, e1, … in that order.
Graph randomGraph(int entities, int relations, int facts, uint64_t seed = 1);
Fact factOf(const KnowledgeGraph& graph, const char* head, const char* relation, const char* tail);

Matrix randomMatrix(int rows, int width, uint64_t seed, float scale = 1);
std::vector<double> asDoubles(std::span<const float> values);

// A deadline that has passed, so that a job does the least it can.
inline Deadline expired() { return Deadline::after(std::chrono::microseconds(-1)); }

// The slope of f by one number, by central differences.
double slopeOf(const std::function<double()>& f, double& number);

testing::AssertionResult fails(const std::function<void()>& action, ErrorCode code,
                               const std::string& fragment);

struct Learner {
  Learner(Graph graph, const std::string& options);

  void trainEpochs(int epochs) { trainer.advance(trainer.stepAfter(epochs, 0), Deadline::never()); }
  void trainToEnd() { trainer.advance(std::nullopt, Deadline::never()); }
  std::vector<QueryRank> ranks(Part part) const;
  double mrr(Part part) const;
  float score(const Fact& fact) const;
  // Entities, relations and the shared tensors.
  std::vector<float> parameters();

  Embedding embedding;
  Trainer trainer;
};

// Uses this many threads while it lives.
class Threads {
 public:
  explicit Threads(int count) { setThreadCount(count); }
  Threads(const Threads&) = delete;
  Threads& operator=(const Threads&) = delete;
  ~Threads() { setThreadCount(1); }
};

}  // namespace triplelab
