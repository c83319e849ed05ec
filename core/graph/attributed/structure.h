#pragma once

#include "graph/attributed/attributed_graph.h"

// What a node's place in a graph gives for free.
namespace triplelab {

// The share of the pairs of a node's neighbours that are neighbours too, or 0 without a pair. Directions do
// not count.
std::vector<float> clusteringCoefficients(int nodes, std::span<const Edge> edges);

// With damping 0.85. Each group of nodes is a graph of its own, whose ranks add up to 1. A walker at a node
// without a way on jumps anywhere in its group.
std::vector<double> pageRanks(std::span<const int> groupOf, std::span<const Edge> edges, bool directed);

}  // namespace triplelab
