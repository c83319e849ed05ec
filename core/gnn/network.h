#pragma once

#include "base/job.h"
#include "gnn/head.h"

namespace triplelab::gnn {

constexpr int kGraphsPredictedAtOnce = 128;

// Layers and a head, with their weights, for one task.
class Network {
 public:
  // Chooses the remaining defaults, and fails if training would need too much memory.
  Network(std::shared_ptr<const Task> task, Options options);
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;
  ~Network() = default;

  const std::shared_ptr<const Task>& sharedTask() const { return task_; }
  const Task& task() const { return *task_; }
  const Options& options() const { return options_; }
  const Settings& settings() const { return settings_; }
  const Features& features() const { return features_; }
  std::span<const Layer> layers() const { return layers_; }
  Weights& weights() { return weights_; }
  int outputCount() const { return firstOutputs_.back(); }

  // The messages of a stage of the split.
  const MessageGraph& shownAt(Part part) const;
  // Those of Split::finalEdges(), which serve any node.
  const MessageGraph& shownFinally() const;
  void prepare(Batch& batch, const MessageGraph& shown, std::span<const Case> cases) const {
    batch.prepare(*task_, settings_, features_, shown, cases);
  }

  void begin(Pass& pass, std::optional<Random> random) const;
  // Runs the layers that the pass lacks, at least one, until the deadline. Returns true when all have run.
  bool runLayers(Pass& pass, const Batch& batch, const Deadline& deadline) const;
  Var runHead(Pass& pass, const Batch& batch) const;

  // The summed loss of the cases. Writes its slopes, times `scale`, if given room for them.
  double lossOf(std::span<const Case> cases, ConstRows outputs, Rows slopes = {}, float scale = 1) const;
  // One target's logits in a row of outputs. A dot product is the second logit of two, and the first is zero.
  void logitsOf(const float* outputs, int target, std::vector<float>& logits) const;

 private:
  std::vector<Layer> stackLayers();
  void requireAffordable() const;

  std::shared_ptr<const Task> task_;
  Options options_;
  Features features_;
  Settings settings_;
  std::vector<int> firstOutputs_;
  Weights weights_;
  std::vector<Layer> layers_;
  Head head_;
  mutable PerStage<std::optional<MessageGraph>> shown_;
  mutable std::optional<MessageGraph> shownFinally_;
};

}  // namespace triplelab::gnn
