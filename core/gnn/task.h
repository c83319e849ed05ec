#pragma once

#include <cmath>
#include <memory>

#include "gnn/split.h"
#include "gnn/target.h"

namespace triplelab::gnn {

// One thing to predict: for a node, a graph, or the two nodes or graphs of a pair.
struct Case {
  static constexpr int kNegative = -1;
  static constexpr int kUnlabelled = -2;

  Id first;
  Id second;
  int row;  // Where its labels are, or one of those two.
};

// A graph with its targets and its split. It never changes, so networks can share it.
class Task {
 public:
  Task(std::shared_ptr<const AttributedGraph> graph, Options options);
  Task(const Task&) = delete;
  Task& operator=(const Task&) = delete;
  ~Task() = default;

  // As it was given. The isomorphism task works on another, made of pairs.
  const std::shared_ptr<const AttributedGraph>& source() const { return source_; }
  const std::shared_ptr<const AttributedGraph>& sharedGraph() const { return graph_; }
  const AttributedGraph& graph() const { return *graph_; }
  const Options& options() const { return options_; }
  Kind kind() const { return kind_; }
  bool comparesGraphs() const { return graph_ != source_; }
  bool predictsPairs() const { return levelOf(kind_) == Level::Edge || comparesGraphs(); }
  // Whether the targets follow from the edges alone.
  bool isStructural() const { return structural_; }
  const Split& split() const { return split_; }
  std::span<const Target> targets() const { return targets_; }
  bool predicts(const Column& column) const;

  std::vector<Case> casesOf(const Stage& stage) const;
  static float labelOf(const Case& one, const Target& target) {
    if (one.row == Case::kUnlabelled) return NAN;
    return one.row == Case::kNegative ? 0 : target.labels[one.row];
  }

 private:
  std::vector<Column> targetColumns(std::span<const Part> nodeParts);
  std::vector<float> splittingLabels();

  std::shared_ptr<const AttributedGraph> source_;
  Options options_;
  Kind kind_;
  std::shared_ptr<const AttributedGraph> graph_;
  bool structural_ = false;
  Split split_;
  std::vector<Target> targets_;
};

}  // namespace triplelab::gnn
