#include <array>

#include "gnn_values.h"

namespace triplelab::js {
namespace {

val describeTarget(const gnn::Target& target) {
  constexpr std::array kObjectives{"auto", "classes", "sign", "regression"};
  return record({{"name", target.name},
                 {"objective", kObjectives[static_cast<size_t>(target.objective)]},
                 {"classes", list(target.classes)},
                 {"positive", target.isBinary() ? toJs(target.classes[target.positive]) : val::null()}});
}

val createTask(const val& request) {
  const auto task = std::make_shared<const gnn::Task>(AttributedGraphs::get(request["graph"]),
                                                      optionsOf(request["options"], gnn::taskOptions()));
  val counts = val::object();
  for (const Part part : kTrueParts) {
    const gnn::Stage& stage = task->split()[part];
    counts.set(toJs(part), record({{"messageEdges", stage.messageEdges.size()},
                                   {"examples", task->casesOf(stage).size() - stage.negatives.size()},
                                   {"negatives", stage.negatives.size()}}));
  }
  return answer(
      record({{"handle", GnnTasks::add(task)},
              {"options", optionsInEffect(task->options())},
              {"pairs", task->comparesGraphs() ? describeAttributed(task->sharedGraph()) : val::undefined()},
              {"targets", list(task->targets(), describeTarget)},
              {"mainMetric", kMetricNames[static_cast<size_t>(gnn::mainMetricOf(*task))]},
              {"counts", counts},
              {"notes", list(task->split().notes())}}));
}

// As positions, which cross to the page far faster than labels.
val stage(const val& request) {
  const gnn::Task& task = *GnnTasks::get(request["split"]);
  const Part part = stageOf(request["part"]);
  const gnn::Stage& own = task.split()[part];
  std::vector<int> nodes;
  for (Id node = 0; node < task.graph().nodes.size(); ++node) {
    if (task.split().shows(node, part)) nodes.push_back(node);
  }
  std::vector<int> messages;
  for (const Edge& edge : gnn::edgesAt(task.graph(), own.messageEdges))
    messages.insert(messages.end(), {edge.source, edge.target});
  std::array<std::vector<int>, 2> cases;
  for (const gnn::Case& one : task.casesOf(own)) {
    std::vector<int>& ids = cases[one.row == gnn::Case::kNegative ? 1 : 0];
    ids.push_back(one.first);
    if (task.predictsPairs()) ids.push_back(one.second);
  }
  return answer(record({{"nodes", typedArray<int>(nodes)},
                        {"messageEdges", typedArray<int>(messages)},
                        {"examples", typedArray<int>(cases[0])},
                        {"labelsEach", task.predictsPairs() ? 2 : 1},
                        {"negatives", typedArray<int>(cases[1])}}));
}

}  // namespace

std::span<const Call> taskCalls() {
  static constexpr std::array kCalls{Call{"createTask", createTask}, Call{"stage", stage}};
  return kCalls;
}

}  // namespace triplelab::js
