#pragma once

#include "gnn/network.h"
#include "metrics/report.h"

namespace triplelab::gnn {

// Computes the outputs for some cases, without dropout. It can run again after the weights have changed.
class Predictor : public Job {
 public:
  Predictor(const Network& network, const MessageGraph& shown, std::vector<Case> cases);
  Predictor(const Network& network, Part part)
      : Predictor(network, network.shownAt(part), network.task().casesOf(network.task().split()[part])) {}

  bool advance(const Deadline& deadline) override;

  std::span<const Case> cases() const { return cases_; }
  bool isFinite() const;
  bool meetsNewClass() const;
  // The mean over the cases, of which those of a class that training lacks count as zero.
  double loss() const;
  // A target's class probabilities, or its one number.
  std::vector<double> predictionOf(int row, int target) const;
  // Of two classes, the positive one is predicted from this probability up.
  int classOf(int row, int target, double threshold) const;
  // The curve's thresholds are probabilities too.
  MetricReport report(int target, double threshold = 0.5) const;

 private:
  ConstRows outputs() const { return outputs_.rows().pick(rowOf_); }
  float logOddsOf(int row, int target) const;
  MetricReport reportClasses(int column) const;

  const Network& network_;
  const MessageGraph& shown_;
  std::vector<Case> cases_;
  // A batch takes a node or a graph only once.
  std::vector<Case> distinct_;
  std::vector<Id> rowOf_;
  Matrix outputs_;
  Batch batch_;
  Pass pass_;
  int done_ = 0;
  bool inPass_ = false;
};

}  // namespace triplelab::gnn
