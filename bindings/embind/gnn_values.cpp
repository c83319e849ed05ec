#include "gnn_values.h"

namespace triplelab::js {

val describeAttributed(const std::shared_ptr<const AttributedGraph>& graph) {
  std::vector<int> sizes(graph->graphs.size());
  for (int i = 0; i < graph->graphs.size(); ++i) sizes[i] = graph->nodesOf(i).size();
  const auto describeColumn = [](const Column& column) {
    val described = record({{"level", nameOf(column.level)},
                            {"name", column.name},
                            {"role", Column::kRoleNames[static_cast<size_t>(column.role)]}});
    return column.isNumeric() ? described : record({{"categories", list(column.categories)}}, described);
  };
  const val graphs = record({{"labels", list(graph->graphs.labels())}, {"sizes", typedArray<int>(sizes)}});
  return record({{"handle", AttributedGraphs::add(graph)},
                 {"nodes", list(graph->nodes.labels())},
                 {"graphs", graph->isSet() ? graphs : val::undefined()},
                 {"directed", graph->directed},
                 {"columns", list(graph->columns, describeColumn)},
                 {"counts", record({{"nodes", graph->nodes.size()},
                                    {"edges", graph->edges.size()},
                                    {"graphs", graph->graphCount()},
                                    {"features", graph->featureWidth}})},
                 {"report", describeLoad(graph->report)}});
}

Part stageOf(const val& name) {
  const std::string text = textOf(name, "the part");
  for (const Part part : kTrueParts) {
    if (nameOf(part) == text) return part;
  }
  fail(ErrorCode::InvalidOption, "The part must be train, valid or test, not ", quote(text), ".");
}

val labelsOf(const gnn::Task& task, const gnn::Case& one) {
  const Vocabulary& labels = task.kind() == gnn::Kind::Graph ? task.graph().graphs : task.graph().nodes;
  const std::array ids{one.first, one.second};
  return list(std::span(ids).first(task.predictsPairs() ? 2 : 1), [&](Id id) { return toJs(labels[id]); });
}

val describeFigures(const Figures& figures) {
  val metrics = val::object();
  val reasons = val::object();
  for (size_t i = 0; i < figures.size(); ++i) {
    const Figure& figure = figures.at(i);
    if (figure.applies()) record({{kMetricNames[i], figure.value}}, metrics);
    if (!figure.reason.empty()) record({{kMetricNames[i], figure.reason}}, reasons);
  }
  return record({{"metrics", metrics}, {"undefined", reasons}});
}

val describeReport(const MetricReport& report, std::span<const std::string> classes) {
  val described = record({{"examples", report.examples}}, describeFigures(report.figures));
  if (report.confusion.empty()) return described;
  val confusion = val::array();
  for (size_t row = 0; row < classes.size(); ++row)
    append(confusion, list(std::span(report.confusion).subspan(row * classes.size(), classes.size())));
  record({{"classes", list(classes)}, {"confusion", confusion}}, described);
  if (report.curve.empty()) return described;
  const auto describePoint = [](const CurvePoint& point) {
    return record({{"threshold", point.threshold},
                   {"falsePositiveRate", point.confusion.falsePositiveRate()},
                   {"recall", point.confusion.recall()},
                   {"precision", point.confusion.precision()}});
  };
  return record({{"curve", list(report.curve, describePoint)}}, described);
}

}  // namespace triplelab::js
