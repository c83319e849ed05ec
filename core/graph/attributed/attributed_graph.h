#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/ragged.h"
#include "graph/knowledge_graph.h"

namespace triplelab {

enum class Level : uint8_t { Node, Edge, Graph };
constexpr std::array kLevelNames{"node", "edge", "graph"};
inline const char* nameOf(Level level) { return kLevelNames[static_cast<size_t>(level)]; }

struct Edge {
  Id source = 0;
  Id target = 0;

  // The same for both directions.
  uint64_t pairKey() const {
    return static_cast<uint64_t>(std::min(source, target)) << kIdBits | std::max(source, target);
  }
  bool isLoop() const { return source == target; }
  bool operator==(const Edge&) const = default;
};

// One value for each node, edge or graph.
struct Column {
  // A label is a default target and never an input, and a column set aside is neither. A split has the
  // categories train, valid and test.
  enum class Role : uint8_t { Feature, Label, Type, Split, Aside };
  static constexpr std::array kRoleNames{"feature", "label", "type", "split", "aside"};

  Level level = Level::Node;
  std::string name;
  Role role = Role::Feature;
  std::vector<float> values;  // Numbers, or positions among the categories. NaN where one is missing.
  std::vector<std::string> categories;

  bool isNumeric() const { return categories.empty(); }
};

struct FeatureValue {
  Id column;
  float value;
};

// One graph, or a set of graphs side by side, with columns of values at each level.
struct AttributedGraph {
  static constexpr int kMaxFeatures = 1'000'000;

  Vocabulary nodes{"node"};
  Vocabulary graphs{"graph"};       // Empty for a single graph.
  std::vector<int> graphStarts{0};  // A graph's nodes stand together.
  std::vector<Edge> edges;          // An undirected edge is listed once.
  bool directed = false;
  std::vector<Column> columns;
  Ragged<FeatureValue> features;  // Unnamed inputs: a list for each node, or no lists.
  int featureWidth = 0;
  LoadReport report;

  bool isSet() const { return graphs.size() > 0; }
  int graphCount() const { return countOf(graphStarts) - 1; }
  Range nodesOf(int graph) const { return {graphStarts[graph], graphStarts[graph + 1]}; }
  int graphOf(Id node) const;
  int count(Level level) const;

  // The first, or null.
  const Column* find(Level level, Column::Role role) const;
  const Column* find(Level level, std::string_view name) const;

  // Checks what a reader filled in, and merges repeated edges. Unless the direction is stated, the graph is
  // directed when the two ways between some nodes differ: only some edges have a reverse, or one has other
  // values.
  void settle(std::optional<bool> statedDirection);
};

// Each node's neighbours in ascending order, without directions, repeats or loops.
Ragged<Id> neighboursOf(int nodes, std::span<const Edge> edges);

// The positions of the edges, grouped by the two nodes that they join.
Ragged<int> groupByPair(std::span<const Edge> edges);

}  // namespace triplelab
