#pragma once

#include "base/options.h"
#include "graph/attributed/attributed_graph.h"

namespace triplelab::gnn {

// What is predicted, and how the examples are split.
std::span<const OptionSpec> taskOptions();

enum class Kind : uint8_t { Node, Edge, Link, Graph };

constexpr Level levelOf(Kind kind) {
  if (kind == Kind::Node) return Level::Node;
  return kind == Kind::Graph ? Level::Graph : Level::Edge;
}

// The targets that the core computes.
constexpr std::string_view kClustering = "clustering";
constexpr std::string_view kPageRank = "pagerank";
constexpr std::string_view kIsomorphism = "isomorphism";

// The names in an option that lists columns. Commas separate them, unless the whole is a column's name.
std::vector<std::string> columnNames(const AttributedGraph& graph, Level level, const std::string& list);

// Fails unless the graph has the column, and names the nearest that it has.
const Column& columnNamed(const AttributedGraph& graph, Level level, std::string_view name);

// Chooses the remaining defaults, and fails on options that contradict each other or the graph.
Options settleTask(Options options, const AttributedGraph& graph);

}  // namespace triplelab::gnn
