#include "gnn/task.h"

#include <cmath>

#include "base/error.h"
#include "graph/attributed/isomorphism.h"
#include "graph/attributed/structure.h"

namespace triplelab::gnn {
namespace {

std::shared_ptr<const AttributedGraph> workingGraph(const std::shared_ptr<const AttributedGraph>& given,
                                                    const Options& options) {
  if (!options.is("task", "graph") || !options.is("target", kIsomorphism) ||
      given->find(Level::Graph, kIsomorphism))
    return given;
  return std::make_shared<AttributedGraph>(
      isomorphismPairs(*given, static_cast<uint64_t>(options.number("splitSeed"))));
}

// Under an inductive split, each part is a graph of its own.
Column structuralColumn(const AttributedGraph& graph, std::string_view name,
                        std::span<const Part> nodeParts) {
  std::vector<int> groupOf;
  std::vector<int> sizes(graph.graphCount() * kParts.size());
  for (Id node = 0; node < graph.nodes.size(); ++node) {
    groupOf.push_back(graph.graphOf(node) * countOf(kParts) +
                      (nodeParts.empty() ? 0 : static_cast<int>(nodeParts[node])));
    ++sizes[groupOf.back()];
  }
  std::vector<Edge> edges = graph.edges;
  std::erase_if(edges, [&](const Edge& edge) { return groupOf[edge.source] != groupOf[edge.target]; });
  if (name == kClustering)
    return {Level::Node,
            std::string(name),
            Column::Role::Label,
            clusteringCoefficients(graph.nodes.size(), edges),
            {}};
  // Ranks that add up to 1 shrink as a graph grows, which no message could tell a node.
  Column column{Level::Node, "pagerank × nodes", Column::Role::Label, {}, {}};
  for (const double rank : pageRanks(groupOf, edges, graph.directed))
    column.values.push_back(static_cast<float>(rank * sizes[groupOf[column.values.size()]]));
  return column;
}

}  // namespace

Task::Task(std::shared_ptr<const AttributedGraph> graph, Options options)
    : source_(std::move(graph)),
      options_(settleTask(std::move(options), *source_)),
      kind_(options_.choice<Kind>("task")),
      graph_(workingGraph(source_, options_)),
      split_(*graph_, options_, splittingLabels(), comparesGraphs() ? 4 : 1) {
  if (kind_ == Kind::Link) {
    targets_.push_back(Target::ofLinks(countOf(graph_->edges)));
    return;
  }
  auto objective = options_.choice<Target::Objective>("objective");
  for (const Column& column : targetColumns(split_.nodeParts())) {
    const bool computed = kind_ == Kind::Node && !graph_->find(Level::Node, column.name);
    targets_.emplace_back(
        column, computed && objective == Target::Objective::Auto ? Target::Objective::Regression : objective,
        split_[Part::Train].examples);
    if (!options_.text("positive").empty()) targets_.back().takeAsPositive(options_.text("positive"));
  }
}

std::vector<Column> Task::targetColumns(std::span<const Part> nodeParts) {
  constexpr size_t kMostTargets = 1000;
  structural_ = true;
  if (comparesGraphs()) return graph_->columns;
  const Level level = levelOf(kind_);
  const std::vector<std::string> names = columnNames(*graph_, level, options_.text("target"));
  if (names.empty() || names.size() > kMostTargets)
    fail(ErrorCode::InvalidOption, "Option \"target\" must name from 1 to ", kMostTargets, " columns.");
  std::vector<Column> columns;
  for (const std::string& name : names) {
    const bool computed =
        level == Level::Node && (name == kClustering || name == kPageRank) && !graph_->find(level, name);
    columns.push_back(computed ? structuralColumn(*graph_, name, nodeParts)
                               : columnNamed(*graph_, level, name));
    structural_ = structural_ && computed;
  }
  return columns;
}

// The first label that each thing has.
std::vector<float> Task::splittingLabels() {
  std::vector<float> labels(graph_->count(levelOf(kind_)), NAN);
  if (kind_ == Kind::Link) {
    // A loop is no link to predict.
    std::ranges::transform(graph_->edges, labels.begin(),
                           [](const Edge& edge) { return edge.isLoop() ? NAN : 1; });
    return labels;
  }
  for (const Column& column : targetColumns({})) {
    for (size_t i = 0; i < labels.size(); ++i)
      labels[i] = std::isnan(labels[i]) ? column.values[i] : labels[i];
  }
  return labels;
}

bool Task::predicts(const Column& column) const {
  return kind_ != Kind::Link && column.level == levelOf(kind_) &&
         std::ranges::find(targets_, column.name, &Target::name) != targets_.end();
}

std::vector<Case> Task::casesOf(const Stage& stage) const {
  std::vector<Case> cases;
  for (const int example : stage.examples) {
    if (levelOf(kind_) == Level::Edge) {
      cases.push_back({graph_->edges[example].source, graph_->edges[example].target, example});
    } else if (!comparesGraphs() || example % 2 == 0) {
      cases.push_back({example, comparesGraphs() ? example + 1 : example, example});
    }
  }
  for (const Edge& edge : stage.negatives) cases.push_back({edge.source, edge.target, Case::kNegative});
  return cases;
}

}  // namespace triplelab::gnn
