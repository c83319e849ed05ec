#include "gnn/field.h"

#include <cmath>

namespace triplelab::gnn {
namespace {

constexpr Id kOutside = -1;

float inverse(size_t count) { return 1.0F / static_cast<float>(count); }

}  // namespace

void Field::clear(int nodeCount) {
  for (const Id node : nodes_) rowOf_[node] = kOutside;
  rowOf_.resize(nodeCount, kOutside);
  nodes_.clear();
}

Id Field::add(Id node) {
  if (rowOf_[node] == kOutside) {
    rowOf_[node] = countOf(nodes_);
    nodes_.push_back(node);
  }
  return rowOf_[node];
}

void Field::grow(const MessageGraph& graph, const LayerSettings& settings) {
  layers_ = settings.layers;
  reach_ = {countOf(nodes_)};
  int expanded = 0;
  do {
    for (; settings.passesMessages() && expanded < reach_.back(); ++expanded) {
      for (const MessageGraph::Sender& sender : graph.sendersTo(nodes_[expanded])) add(sender.node);
    }
    reach_.push_back(countOf(nodes_));
  } while (countOf(reach_) <= layers_ && reach_.back() > reach_[reach_.size() - 2]);
  messages_.resize(reach_.size() - 1);
  for (int hop = 0; hop < countOf(messages_); ++hop) {
    Messages& messages = messages_[hop];
    messages.weights.clear();
    messages.types.clear();
    for (int row = 0; row < reach_[hop]; ++row) connect(graph, settings, row, messages);
    messages.weights.finish(reach_[hop + 1] * settings.slots());
    messages.types.finish(settings.edgeTypes);
  }
}

void Field::connect(const MessageGraph& graph, const LayerSettings& settings, int row,
                    Messages& messages) const {
  const int slots = settings.slots();
  const bool averages = settings.kind == LayerKind::Sage || settings.kind == LayerKind::Rgcn;
  const auto share = [&](Id node) {
    return settings.kind == LayerKind::Gcn ? std::sqrt(inverse(graph.sendersTo(node).size() + 1)) : 1;
  };
  const float own = share(nodes_[row]);
  std::span<const MessageGraph::Sender> rest = graph.sendersTo(nodes_[row]);
  while (settings.passesMessages() && !rest.empty()) {
    size_t alike = 1;
    while (alike < rest.size() && rest[alike].type == rest[0].type) ++alike;
    for (const auto& [node, type] : rest.first(alike)) {
      const float weight = averages ? inverse(alike) : own * share(node);
      messages.weights.add(rowOf_[node] * slots + (slots > 1 ? type : 0), weight);
      if (settings.bases > 0) messages.types.addRow(type, weight);
    }
    rest = rest.subspan(alike);
  }
  // The last slot is for the node itself.
  if (settings.bases == 0) messages.weights.add(row * slots + slots - 1, own * own);
  messages.weights.endRow();
}

}  // namespace triplelab::gnn
