#include "gnn/batch.h"

#include <cmath>

namespace triplelab::gnn {

void Batch::prepare(const Task& task, const Settings& settings, const Features& encoding,
                    const MessageGraph& shown, std::span<const Case> chosen) {
  cases.assign(chosen.begin(), chosen.end());
  field.clear(task.graph().nodes.size());
  first.clear();
  second.clear();
  pooling.clear();
  for (const Case& one : cases) {
    if (task.kind() == Kind::Graph) {
      for (int graph = one.first; graph <= one.second; ++graph)
        addGraph(task.graph().nodesOf(graph), settings);
    } else {
      first.push_back(field.add(one.first));
      second.push_back(field.add(one.second));
    }
  }
  if (task.kind() == Kind::Graph) pooling.finish(countOf(field.nodes()));
  if (settings.head == HeadKind::DiffPool) prepareDiffPool(settings.clusters, shown);
  prepareVectors(settings, encoding, shown);
}

void Batch::prepareVectors(const Settings& settings, const Features& encoding, const MessageGraph& shown) {
  field.grow(shown, settings.layers);
  features.clear();
  for (const Id node : field.nodes()) encoding.addRow(node, shown, features);
  features.finish(encoding.width());
  if (merges) merged.merge(field, features, settings.layers);
}

void Batch::addGraph(Range nodes, const Settings& settings) {
  const float weight =
      settings.head == HeadKind::Mean ? 1 / static_cast<float>(std::max(1, nodes.size())) : 1;
  for (Id node = nodes.begin; node < nodes.end; ++node) pooling.add(field.add(node), weight);
  pooling.endRow();
}

void Batch::prepareDiffPool(int clusters, const MessageGraph& shown) {
  for (SparseMatrix* matrix : {&adjacency, &membership, &clusterPairs}) matrix->clear();
  for (const Id node : field.nodes()) {
    for (const MessageGraph::Sender& sender : shown.sendersTo(node))
      adjacency.add(field.rowOf(sender.node), 1);
    adjacency.endRow();
  }
  const SparseLines& graphs = pooling.rows();
  for (int graph = 0; graph < graphs.count(); ++graph) {
    const auto addRows = [&](SparseMatrix& matrix, int rows) {
      for (int row = 0; row < rows; ++row) {
        for (int cluster = 0; cluster < clusters; ++cluster) matrix.add(graph * clusters + cluster, 1);
        matrix.endRow();
      }
    };
    addRows(membership, graphs.range(graph).size());
    addRows(clusterPairs, clusters);
  }
  adjacency.finish(countOf(field.nodes()));
  membership.finish(graphs.count() * clusters);
  clusterPairs.finish(graphs.count() * clusters);
}

MessageGraph messageGraphOf(const Task& task, const Settings& settings, std::span<const int> edges) {
  const AttributedGraph& graph = task.graph();
  std::vector<TypedEdge> typed;
  typed.reserve(edges.size());
  for (const int edge : edges) {
    const float type = settings.edgeTypes ? settings.edgeTypes->values[edge] : 0;
    typed.push_back({graph.edges[edge],
                     std::isnan(type) ? countOf(settings.edgeTypes->categories) : static_cast<int>(type)});
  }
  using Back = MessageGraph::Back;
  const Back back = graph.directed && settings.layers.kind == LayerKind::Rgcn ? Back::Apart : Back::Alike;
  return {graph.nodes.size(), typed, settings.followsDirection ? Back::Never : back};
}

}  // namespace triplelab::gnn
