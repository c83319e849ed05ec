#pragma once

#include "gnn/dealing.h"
#include "gnn/negative_edges.h"

namespace triplelab::gnn {

// What the network is shown at one stage, and what it must predict there.
struct Stage {
  std::vector<int> messageEdges;
  std::vector<int> examples;  // Nodes, edges or graphs.
  std::vector<Edge> negatives;
};

// A task's examples in three parts, with the edges that carry messages at each stage.
class Split {
 public:
  // `labels` has a value for each node, edge or graph of the task, or NaN. Each run of `graphsTogether`
  // graphs stays in one part.
  Split(const AttributedGraph& graph, const Options& options, std::span<const float> labels,
        int graphsTogether = 1);

  const Stage& operator[](Part part) const { return stages_[part]; }
  bool isInductive() const { return !nodeParts_.empty(); }
  bool shows(Id node, Part part) const { return !isInductive() || leaks_ || nodeParts_[node] == part; }
  // For an inductive split.
  std::span<const Part> nodeParts() const { return nodeParts_; }
  // What the test stage shows, and under an inductive split the other parts beside it.
  std::vector<int> finalEdges() const;
  std::span<const std::string> notes() const { return notes_; }

  // A link task's training stage with other negatives and, if asked, other supervision edges.
  Stage redrawn(Random random, bool supervisionToo) const;

 private:
  void splitGraphs(std::span<const float> labels, int together);
  void splitNodes(std::span<const float> labels);
  void partitionNodes();
  std::vector<Part> partsByNodes();
  std::vector<Part> partsByPairs(std::span<const float> labels) const;
  void splitEdges(std::span<const float> labels);
  void splitLinks();
  void showEdges();
  Stage hideSome(std::span<const int> edges, int count, Random random) const;
  NegativeEdges negativesAt(Part part, std::span<const int> known) const;
  void drawHeldOutNegatives();
  void setNegatives(Part part, std::span<const Edge> drawn);
  std::span<const float> statedParts(Level level) const;

  const AttributedGraph& graph_;
  const Options& options_;
  bool leaks_;
  uint64_t seed_;
  std::vector<Part> nodeParts_;
  PerStage<Stage> stages_;
  // Of a link task.
  std::vector<int> trainingEdges_;
  int supervisionPairs_ = 0;
  const Column* sides_ = nullptr;
  NegativeEdges trainingNegatives_;
  std::vector<std::string> notes_;
};

std::vector<Edge> edgesAt(const AttributedGraph& graph, std::span<const int> positions);

}  // namespace triplelab::gnn
