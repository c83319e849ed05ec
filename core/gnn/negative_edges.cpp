#include "gnn/negative_edges.h"

namespace triplelab::gnn {

NegativeEdges::NegativeEdges(Ragged<Id> sources, Ragged<Id> targets, std::span<const Edge> known)
    : sources_(std::move(sources)),
      targets_(std::move(targets)),
      hasSides_(sources_.items != targets_.items) {
  double pairs = 0;
  for (int group = 0; group < sources_.size(); ++group) {
    const double size = sources_.range(group).size();
    pairsUpTo_.push_back(pairs += size * (hasSides_ ? targets_.range(group).size() : (size - 1) / 2));
  }
  for (const Edge& edge : known) known_.insert(edge.pairKey());
}

std::vector<Edge> NegativeEdges::listAll(Random& random) const {
  std::vector<Edge> all;
  for (int group = 0; group < sources_.size(); ++group) {
    for (size_t i = 0; i < sources_[group].size(); ++i) {
      for (const Id other : hasSides_ ? targets_[group] : targets_[group].first(i)) {
        Edge edge{sources_[group][i], other};
        if (!hasSides_ && random.below(2) == 0) std::swap(edge.source, edge.target);
        if (!known_.contains(edge.pairKey())) all.push_back(edge);
      }
    }
  }
  return all;
}

std::vector<Edge> NegativeEdges::draw(int wanted, Random random) const {
  std::vector<Edge> drawn;
  const double pairs = pairsUpTo_.empty() ? 0 : pairsUpTo_.back();
  // Where most pairs are taken, guessing could go on for ever.
  if (pairs <= 2.0 * (countOf(known_) + wanted)) {
    drawn = listAll(random);
    random.shuffle(std::span(drawn));
    drawn.resize(std::min(wanted, countOf(drawn)));
    return drawn;
  }
  ankerl::unordered_dense::set<uint64_t> taken;
  const auto anyOf = [&](std::span<const Id> nodes) { return nodes[random.below(nodes.size())]; };
  while (countOf(drawn) < wanted) {
    const double place = static_cast<double>(random.bits() >> 11) * 0x1p-53 * pairs;
    const auto group = static_cast<int>(std::ranges::upper_bound(pairsUpTo_, place) - pairsUpTo_.begin());
    const Edge edge{anyOf(sources_[group]), anyOf(targets_[group])};
    if (!edge.isLoop() && !known_.contains(edge.pairKey()) && taken.insert(edge.pairKey()).second)
      drawn.push_back(edge);
  }
  return drawn;
}

const Column* sidesOf(const AttributedGraph& graph, std::span<const Edge> edges) {
  for (const Column& column : graph.columns) {
    if (column.level != Level::Node || column.categories.size() > 2) continue;
    const auto crosses = [&](const Edge& edge) {
      const auto [low, high] = std::minmax(column.values[edge.source], column.values[edge.target]);
      return low == 0 && high == 1;
    };
    if (std::ranges::all_of(edges, crosses)) return &column;
  }
  return nullptr;
}

}  // namespace triplelab::gnn
