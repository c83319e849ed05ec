#pragma once

#include "gnn/trainer.h"
#include "graph/attributed/generators.h"
#include "support.h"

namespace triplelab::gnn {

using Data = std::shared_ptr<const AttributedGraph>;

inline AttributedGraph generated(const std::string& words) {
  return generateGraph(optionsFrom(generatorOptions(), words));
}

// With nodes 0, 1, …, and as a set if the graphs' sizes are given.
inline AttributedGraph plainGraph(int nodes, std::vector<Edge> edges, const std::vector<int>& sizes = {}) {
  AttributedGraph graph;
  for (int node = 0; node < nodes; ++node) graph.nodes.add(concat(node));
  for (const int size : sizes) {
    graph.graphs.add(concat(graph.graphs.size()));
    graph.graphStarts.push_back(graph.graphStarts.back() + size);
  }
  graph.edges = std::move(edges);
  graph.settle(false);
  return graph;
}

inline std::vector<Edge> cycle(int length, int first = 0) {
  std::vector<Edge> edges(length);
  for (int i = 0; i < length; ++i) edges[i] = {first + i, first + (i + 1) % length};
  return edges;
}

inline std::shared_ptr<const Task> taskOn(AttributedGraph graph, const std::string& words) {
  return std::make_shared<Task>(std::make_shared<AttributedGraph>(std::move(graph)),
                                optionsFrom(taskOptions(), words));
}

struct NetworkRun {
  NetworkRun(std::shared_ptr<const Task> task, const std::string& words)
      : network(std::move(task), optionsFrom(networkOptions(), words)), trainer(network) {}

  std::vector<float> weights() {
    std::vector<float> all;
    for (const NamedTable& named : network.weights().tables())
      all.insert(all.end(), named.table->parameters().values().begin(),
                 named.table->parameters().values().end());
    return all;
  }

  std::vector<float> trainedWeights() {
    trainer.advance(std::nullopt, Deadline::never());
    return weights();
  }

  Network network;
  Trainer trainer;
};

// Compares a slope with the differences on both sides of a number. At a ReLU's kink it may lie between them,
// and between two kinks only a shorter step sees it.
inline testing::AssertionResult hasSlope(const std::function<double()>& f, float& number, double slope) {
  const float kept = number;
  const double here = f();
  const double slack = 2e-3 * (1 + std::abs(slope)) + 2e-4 * std::abs(here);
  testing::AssertionResult failure = testing::AssertionFailure() << slope;
  for (const float step : {0x1p-9F, 0x1p-13F}) {
    number = kept + step;
    const double right = (f() - here) / step;
    number = kept - step;
    const double left = (here - f()) / step;
    number = kept;
    if (slope >= std::min(left, right) - slack && slope <= std::max(left, right) + slack)
      return testing::AssertionSuccess();
    failure << " is not between " << left << " and " << right << ";";
  }
  return failure;
}

}  // namespace triplelab::gnn
