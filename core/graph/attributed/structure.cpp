#include "graph/attributed/structure.h"

namespace triplelab {

std::vector<float> clusteringCoefficients(int nodes, std::span<const Edge> edges) {
  const Ragged<Id> neighbours = neighboursOf(nodes, edges);
  // Each triangle is found once, from its corner of lowest degree, so that hubs cost no more than others.
  const auto rank = [&](Id node) { return std::pair(neighbours[node].size(), node); };
  Ragged<Id> higher;
  for (Id node = 0; node < nodes; ++node) {
    for (const Id other : neighbours[node]) {
      if (rank(other) > rank(node)) higher.items.push_back(other);
    }
    higher.endList();
  }
  std::vector<double> triangles(nodes);
  std::vector<Id> markedBy(nodes, -1);
  for (Id first = 0; first < nodes; ++first) {
    for (const Id second : higher[first]) markedBy[second] = first;
    for (const Id second : higher[first]) {
      for (const Id third : higher[second]) {
        if (markedBy[third] != first) continue;
        for (const Id corner : {first, second, third}) ++triangles[corner];
      }
    }
  }
  std::vector<float> coefficients(nodes);
  for (Id node = 0; node < nodes; ++node) {
    const double degree = countOf(neighbours[node]);
    if (degree > 1) coefficients[node] = static_cast<float>(2 * triangles[node] / (degree * (degree - 1)));
  }
  return coefficients;
}

std::vector<double> pageRanks(std::span<const int> groupOf, std::span<const Edge> edges, bool directed) {
  constexpr double kDamping = 0.85;
  constexpr int kRounds = 130;  // Each leaves at most 0.85 of the error, so these leave a billionth.
  const int nodes = countOf(groupOf);
  std::vector<Edge> ways(edges.begin(), edges.end());
  for (const Edge& edge : edges) {
    if (!directed && !edge.isLoop()) ways.push_back({edge.target, edge.source});
  }
  std::vector<int> waysOut(nodes);
  for (const Edge& way : ways) ++waysOut[way.source];
  std::vector<int> sizes(std::ranges::max(groupOf) + 1);
  for (const int group : groupOf) ++sizes[group];

  std::vector<double> ranks(nodes);
  for (Id node = 0; node < nodes; ++node) ranks[node] = 1.0 / sizes[groupOf[node]];
  std::vector<double> passed(nodes);
  for (int round = 0; round < kRounds; ++round) {
    std::vector<double> jumping(sizes.size(), 1 - kDamping);
    for (Id node = 0; node < nodes; ++node) {
      if (waysOut[node] == 0) jumping[groupOf[node]] += kDamping * ranks[node];
      passed[node] = kDamping * ranks[node] / std::max(1, waysOut[node]);
    }
    for (Id node = 0; node < nodes; ++node) ranks[node] = jumping[groupOf[node]] / sizes[groupOf[node]];
    for (const Edge& way : ways) ranks[way.target] += passed[way.source];
  }
  return ranks;
}

}  // namespace triplelab
