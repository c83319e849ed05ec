#include <array>
#include <cmath>

#include "gnn/trace.h"
#include "gnn_values.h"

namespace triplelab::js {
namespace {

constexpr auto kThreshold = OptionSpec::number("threshold", 0, 1, 0.5, "");

void requireFiniteOutputs(bool finite) {
  if (!finite)
    fail(ErrorCode::Diverged,
         "The network's outputs are not finite. Start again with a lower learning rate.");
}

// In the order of the confusion matrix.
std::vector<std::string> classesOf(const gnn::Target& target) {
  if (!target.isBinary()) return target.classes;
  return {target.classes[1 - target.positive], target.classes[target.positive]};
}

val evaluateNetwork(const val& request) {
  static constexpr std::array specs{kThreshold};
  const auto session = GnnSession::soundOf(request);
  const Part part = stageOf(request["part"]);
  const double threshold = optionsOf(request["options"], specs).number("threshold");
  auto predictor = std::make_shared<gnn::Predictor>(session->network, part);
  return start(predictor, [session, predictor, part, threshold] {
    requireFiniteOutputs(predictor->isFinite());
    const gnn::Task& task = session->network.task();
    std::vector<MetricReport> reports;
    val targets = val::array();
    for (const gnn::Target& target : task.targets()) {
      reports.push_back(predictor->report(countOf(reports), threshold));
      append(targets, record({{"name", target.name}}, describeReport(reports.back(), classesOf(target))));
    }
    return record(
        {{"part", part},
         {"leaked", task.options().flag("leak")},
         {"examples", predictor->cases().size()},
         {"loss",
          predictor->cases().empty() || predictor->meetsNewClass() ? val::null() : toJs(predictor->loss())},
         {"targets", targets}},
        describeFigures(meanFigures(reports)));
  });
}

// A pair of nodes that is asked for by name has no label.
std::vector<gnn::Case> namedCases(const gnn::Task& task, const val& named) {
  const Vocabulary& labels = task.kind() == gnn::Kind::Graph ? task.graph().graphs : task.graph().nodes;
  std::vector<gnn::Case> cases;
  for (const val& item : itemsOf(named, "what to predict")) {
    const std::vector<Id> ids =
        item.isArray() ? idsOf(labels, item, "a pair") : std::vector{labels.idOf(textOf(item, "a label"))};
    if (countOf(ids) != (task.predictsPairs() ? 2 : 1))
      fail(ErrorCode::InvalidOption, "This task predicts for ",
           task.predictsPairs() ? "pairs of labels." : "single labels.");
    if (task.comparesGraphs() && (ids[0] % 2 != 0 || ids[0] + 1 != ids[1]))
      fail(ErrorCode::InvalidOption, "These two graphs are not one of the task's pairs.");
    cases.push_back({ids.front(), ids.back(),
                     gnn::levelOf(task.kind()) == Level::Edge ? gnn::Case::kUnlabelled : ids.front()});
  }
  return cases;
}

val describePrediction(const gnn::Task& task, const gnn::Predictor& predictor, int row, int column,
                       double threshold) {
  const gnn::Target& target = task.targets()[column];
  const gnn::Case& one = predictor.cases()[row];
  const float label = gnn::Task::labelOf(one, target);
  const std::vector<double> prediction = predictor.predictionOf(row, column);
  val described = record({{"of", labelsOf(task, one)}, {"label", std::nullopt}});
  if (!std::isnan(label))
    record({{"label", target.classifies() ? toJs(target.classes[static_cast<size_t>(label)]) : toJs(label)}},
           described);
  if (!target.classifies()) return record({{"predicted", prediction[0]}}, described);
  return record({{"predicted", target.classes[predictor.classOf(row, column, threshold)]},
                 {"probabilities", list(prediction)}},
                described);
}

val predictWithNetwork(const val& request) {
  static constexpr std::array specs{kThreshold, OptionSpec::text("target", "", "")};
  const auto session = GnnSession::soundOf(request);
  const gnn::Network& network = session->network;
  const Options options = optionsOf(request["options"], specs);
  const std::span<const gnn::Target> targets = network.task().targets();
  const auto target = options.given("target")
                          ? std::ranges::find(targets, options.text("target"), &gnn::Target::name)
                          : targets.begin();
  if (target == targets.end())
    fail(ErrorCode::InvalidOption, "The task has no target ", quote(options.text("target")), ".");
  const val wanted = request["wanted"];
  auto predictor = wanted.isString() ? std::make_shared<gnn::Predictor>(network, stageOf(wanted))
                                     : std::make_shared<gnn::Predictor>(network, network.shownFinally(),
                                                                        namedCases(network.task(), wanted));
  return start(predictor, [session, predictor, column = static_cast<int>(target - targets.begin()),
                           threshold = options.number("threshold")] {
    requireFiniteOutputs(predictor->isFinite());
    val predictions = val::array();
    for (int row = 0; row < countOf(predictor->cases()); ++row)
      append(predictions, describePrediction(session->network.task(), *predictor, row, column, threshold));
    return predictions;
  });
}

val traceNode(const val& request) {
  const gnn::Network& network = GnnSession::soundOf(request)->network;
  const Vocabulary& nodes = network.task().graph().nodes;
  const gnn::Trace trace(
      network, isGiven(request["part"]) ? network.shownAt(stageOf(request["part"])) : network.shownFinally(),
      nodes.idOf(textOf(request["node"], "the node")));
  val hops = val::array();
  for (int hop = 0; hop < trace.field.size(); ++hop)
    append(hops, list(trace.field[hop], [&](Id node) { return toJs(nodes[node]); }));
  const auto describeInput = [&](const FeatureValue& input) {
    return record({{"name", network.features().nameOf(input.column)}, {"value", input.value}});
  };
  const auto describeMessage = [&](const gnn::Trace::Message& message) {
    return record({{"from", nodes[message.sender]},
                   {"weights", list(message.weights)},
                   {"values", typedArray<float>(message.values)}});
  };
  const auto describeStep = [&](const gnn::Trace::Step& step) {
    return record({{"messages", list(step.messages, describeMessage)},
                   {"bias", typedArray<float>(step.bias)},
                   {"sum", typedArray<float>(step.sum)},
                   {"output", typedArray<float>(step.output)}});
  };
  return answer(record({{"hops", hops},
                        {"input", list(trace.input, describeInput)},
                        {"layers", list(trace.steps, describeStep)}}));
}

}  // namespace

Space networkSpace(const val& request) {
  const auto session = GnnSession::soundOf(request);
  const auto owner = std::make_shared<std::pair<std::shared_ptr<GnnSession>, Matrix>>(
      session, gnn::nodeVectors(session->network));
  requireFiniteOutputs(allFinite(owner->second.values()));
  return {owner, owner->second.rows(), session->network.task().graph().nodes, "cosine", {}};
}

std::span<const Call> outputCalls() {
  static constexpr std::array kCalls{Call{"evaluateNetwork", evaluateNetwork},
                                     Call{"predictWithNetwork", predictWithNetwork},
                                     Call{"traceNode", traceNode}};
  return kCalls;
}

}  // namespace triplelab::js
