#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "analysis/patterns/protocol.h"

namespace triplelab {

std::span<const OptionSpec> fitOptions();

// True, false, or neither.
std::optional<bool> markOf(const KnowledgeGraph& graph, const Fact& fact);

// Fails unless the graph is small enough for a grid, and marks some facts as true and some as false.
void requireGrid(const KnowledgeGraph& graph);

// How well one threshold tells a graph's true facts from its false ones. Unmarked facts may fall anywhere.
struct Separation {
  // `all` has a score for each fact, by relation, head and tail.
  Separation(const KnowledgeGraph& graph, std::vector<float> all);

  std::vector<float> scores;
  // The one that leaves the fewest facts wrong.
  double threshold = 0;
  std::vector<Fact> wrong;
  // From the highest false score up to the lowest true one.
  double gap = 0;
};

// Trains a model on a graph's marked facts, from several starts, until they are separated. A failure proves
// nothing.
class Fit : public Job {
 public:
  Fit(const KnowledgeGraph& graph, Options model, Options settings);

  bool advance(const Deadline& deadline) override;
  const Separation& best() const;
  int tries() const { return tries_; }

 private:
  std::shared_ptr<const KnowledgeGraph> graph_;
  Options model_;
  Options settings_;
  std::unique_ptr<Run> run_;
  std::optional<Separation> best_;
  int tries_ = 0;
};

}  // namespace triplelab
