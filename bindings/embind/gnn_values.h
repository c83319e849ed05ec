#pragma once

#include "calls.h"
#include "gnn/trainer.h"

// What the calls about attributed graphs, tasks and networks share.
namespace triplelab::js {

using AttributedGraphs = Handles<const AttributedGraph>;
using GnnTasks = Handles<const gnn::Task>;

// What a network's handle stands for.
struct GnnSession {
  GnnSession(std::shared_ptr<const gnn::Task> task, Options options)
      : network(std::move(task), std::move(options)), trainer(network) {}

  // For anything that shows outputs: a diverged network has none worth believing.
  static std::shared_ptr<GnnSession> soundOf(const val& request) {
    std::shared_ptr<GnnSession> session = Handles<GnnSession>::get(request["model"]);
    session->trainer.requireSound();
    return session;
  }

  gnn::Network network;
  gnn::Trainer trainer;
};

// Gives the graph a handle.
val describeAttributed(const std::shared_ptr<const AttributedGraph>& graph);

// Train, valid or test.
Part stageOf(const val& name);

// The labels of a case's node or graph, or of its two.
val labelsOf(const gnn::Task& task, const gnn::Case& one);

// `metrics`, and `undefined` with a reason for each that is null.
val describeFigures(const Figures& figures);
// The same with the examples, and the confusion matrix and the curve where they apply.
val describeReport(const MetricReport& report, std::span<const std::string> classes);

}  // namespace triplelab::js
