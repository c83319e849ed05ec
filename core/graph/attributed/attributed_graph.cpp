#include "graph/attributed/attributed_graph.h"

#include <ankerl/unordered_dense.h>

#include <bit>
#include <cmath>
#include <functional>

#include "base/error.h"
#include "base/radix_sort.h"
#include "base/sorted.h"

namespace triplelab {
namespace {

void requireSound(bool sound, std::string_view what) {
  if (!sound) fail(ErrorCode::InvalidData, "The graph's ", what, ".");
}

void checkColumn(const AttributedGraph& graph, const Column& column) {
  const std::string name = concat(nameOf(column.level), " column ", quote(column.name));
  requireSound(countOf(column.values) == graph.count(column.level),
               concat(name, " has ", column.values.size(), " values, not ", graph.count(column.level)));
  requireSound(graph.find(column.level, column.name) == &column, concat(name, " is there twice"));
  requireSound(column.role != Column::Role::Split || column.categories.size() == kTrueParts.size(),
               concat(name, " must have the categories train, valid and test"));
  const auto isSound = [&](float value) {
    if (std::isnan(value)) return true;
    if (column.isNumeric()) return std::isfinite(value);
    return value >= 0 && value < static_cast<float>(column.categories.size()) && value == std::floor(value);
  };
  requireSound(
      std::ranges::all_of(column.values, isSound),
      concat(name, column.isNumeric() ? " holds a number that is too large" : " refers to no category"));
}

void checkFeatures(const AttributedGraph& graph) {
  const Ragged<FeatureValue>& features = graph.features;
  if (graph.featureWidth > AttributedGraph::kMaxFeatures) {
    fail(ErrorCode::TooLarge, "The nodes have ", graph.featureWidth, " features; the limit is ",
         AttributedGraph::kMaxFeatures, ".");
  }
  requireSound(graph.featureWidth >= 0 &&
                   features.size() == (graph.featureWidth > 0 ? graph.nodes.size() : 0) &&
                   features.starts.front() == 0 && features.starts.back() == countOf(features.items) &&
                   std::ranges::is_sorted(features.starts),
               "features are not a list for each node");
  const auto isSound = [&](const FeatureValue& feature) {
    return feature.column >= 0 && feature.column < graph.featureWidth && std::isfinite(feature.value);
  };
  requireSound(std::ranges::all_of(features.items, isSound), "features hold a number that is out of range");
}

void checkEdges(const AttributedGraph& graph) {
  if (countOf(graph.edges) > kMaxFacts)
    fail(ErrorCode::TooLarge, "The graph has ", graph.edges.size(), " edges; the limit is ", kMaxFacts, ".");
  for (const auto& [source, target] : graph.edges) {
    requireSound(std::min(source, target) >= 0 && std::max(source, target) < graph.nodes.size(),
                 "edges refer to a node that is not listed");
    if (graph.graphOf(source) == graph.graphOf(target)) continue;
    fail(ErrorCode::InvalidData, "An edge joins ", quote(graph.nodes[source]), " and ",
         quote(graph.nodes[target]), ", which are in different graphs.");
  }
}

// Equal for edges with equal values.
std::vector<uint64_t> hashEdgeValues(const AttributedGraph& graph) {
  std::vector<uint64_t> hashes(graph.edges.size());
  for (const Column& column : graph.columns) {
    for (size_t i = 0; column.level == Level::Edge && i < hashes.size(); ++i) {
      const uint32_t bits =
          std::isnan(column.values[i]) ? UINT32_MAX : std::bit_cast<uint32_t>(column.values[i] + 0);
      hashes[i] = ankerl::unordered_dense::hash<uint64_t>{}(hashes[i] + bits + 1);
    }
  }
  return hashes;
}

// For each edge, whether an earlier one says the same: in the same direction, or only in the other.
enum class Echo : uint8_t { None, Repeat, Mirror };

struct Echoes {
  std::vector<Echo> ofEdges;
  int twoWayPairs = 0;
  int mirrors = 0;
  int originals = 0;  // Without loops, which cannot be mirrored.
};

Echoes findEchoes(const AttributedGraph& graph) {
  const std::vector<uint64_t> hashes = hashEdgeValues(graph);
  const Ragged<int> pairs = groupByPair(graph.edges);
  Echoes echoes{std::vector<Echo>(graph.edges.size())};
  // For one pair, the directions in which each set of values was seen, as two bits.
  ankerl::unordered_dense::map<uint64_t, int> seen;
  for (int pair = 0; pair < pairs.size(); ++pair) {
    while (!seen.empty())
      seen.erase(seen.end() - 1);  // clear() would cost as much as the largest pair so far.
    int directions = 0;
    for (const int i : pairs[pair]) {
      const int direction = graph.edges[i].source < graph.edges[i].target ? 1 : 2;
      int& earlier = seen[hashes[i]];
      if (earlier != 0) echoes.ofEdges[i] = earlier & direction ? Echo::Repeat : Echo::Mirror;
      if (earlier == 0 && !graph.edges[i].isLoop()) ++echoes.originals;
      if (echoes.ofEdges[i] == Echo::Mirror) ++echoes.mirrors;
      earlier |= direction;
      directions |= direction;
    }
    if (directions == 3) ++echoes.twoWayPairs;
  }
  return echoes;
}

template <class T>
void keepOnly(std::vector<T>& items, const std::vector<bool>& kept) {
  size_t count = 0;
  for (size_t i = 0; i < items.size(); ++i) {
    if (kept[i]) items[count++] = items[i];
  }
  items.resize(count);
}

}  // namespace

int AttributedGraph::graphOf(Id node) const { return positionIn(graphStarts, node + 1) - 1; }

int AttributedGraph::count(Level level) const {
  if (level == Level::Node) return nodes.size();
  return level == Level::Edge ? countOf(edges) : graphCount();
}

const Column* AttributedGraph::find(Level level, Column::Role role) const {
  const auto found = std::ranges::find_if(
      columns, [&](const Column& one) { return one.level == level && one.role == role; });
  return found == columns.end() ? nullptr : &*found;
}

const Column* AttributedGraph::find(Level level, std::string_view name) const {
  const auto found = std::ranges::find_if(
      columns, [&](const Column& one) { return one.level == level && one.name == name; });
  return found == columns.end() ? nullptr : &*found;
}

void AttributedGraph::settle(std::optional<bool> statedDirection) {
  if (nodes.size() == 0) fail(ErrorCode::InvalidData, "The graph has no nodes.");
  if (!isSet()) graphStarts = {0, nodes.size()};
  requireSound(graphCount() == std::max(1, graphs.size()) && std::ranges::is_sorted(graphStarts) &&
                   graphStarts.back() == nodes.size(),
               "sizes do not add up to its nodes");
  checkEdges(*this);
  for (const Column& column : columns) checkColumn(*this, column);
  checkFeatures(*this);

  const Echoes echoes = findEchoes(*this);
  directed = statedDirection.value_or(echoes.twoWayPairs > 0 && echoes.mirrors < echoes.originals);
  if (!statedDirection && echoes.originals > 0) {
    const char* evidence =
        echoes.twoWayPairs > 0 ? "every edge is listed both ways" : "no edge is listed both ways";
    report.notes.push_back(directed ? "Read as directed, since the two ways between some nodes differ."
                                    : concat("Read as undirected, since ", evidence, "."));
  }
  std::vector<bool> kept;
  for (const Echo echo : echoes.ofEdges) {
    kept.push_back(echo == Echo::None || (echo == Echo::Mirror && directed));
    if (echo == Echo::Repeat) ++report.rowsRepeated;
  }
  keepOnly(edges, kept);
  for (Column& column : columns) {
    if (column.level == Level::Edge) keepOnly(column.values, kept);
  }
}

Ragged<Id> neighboursOf(int nodes, std::span<const Edge> edges) {
  std::vector<uint64_t> keys;
  for (const auto& [source, target] : edges) {
    if (source == target) continue;
    keys.push_back(static_cast<uint64_t>(source) << kIdBits | target);
    keys.push_back(static_cast<uint64_t>(target) << kIdBits | source);
  }
  std::vector<uint64_t> scratch;
  radixSort(keys, scratch, std::identity());
  Ragged<Id> neighbours;
  for (size_t i = 0; i < keys.size(); ++i) {
    while (neighbours.size() < static_cast<Id>(keys[i] >> kIdBits)) neighbours.endList();
    if (i == 0 || keys[i] != keys[i - 1]) neighbours.items.push_back(static_cast<Id>(keys[i] & kIdMask));
  }
  while (neighbours.size() < nodes) neighbours.endList();
  return neighbours;
}

Ragged<int> groupByPair(std::span<const Edge> edges) {
  // A position fits below a pair's key.
  constexpr int kPositionBits = 64 - 2 * kIdBits;
  std::vector<uint64_t> keys;
  keys.reserve(edges.size());
  for (size_t i = 0; i < edges.size(); ++i) keys.push_back(edges[i].pairKey() << kPositionBits | i);
  std::vector<uint64_t> scratch;
  radixSort(keys, scratch, [](uint64_t key) { return key >> kPositionBits; });
  Ragged<int> groups;
  for (size_t i = 0; i < keys.size(); ++i) {
    groups.items.push_back(static_cast<int>(keys[i] & ((1 << kPositionBits) - 1)));
    if (i + 1 == keys.size() || keys[i + 1] >> kPositionBits != keys[i] >> kPositionBits) groups.endList();
  }
  return groups;
}

}  // namespace triplelab
