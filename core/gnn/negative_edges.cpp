#include "gnn/negative_edges.h"

namespace triplelab::gnn {

NegativeEdges::NegativeEdges(Ragged<Id> groups, std::span<const Edge> known) : groups_(std::move(groups)) {
  double pairs = 0;
  for (int group = 0; group < groups_.size(); ++group) {
    const double size = groups_.range(group).size();
    pairsUpTo_.push_back(pairs += size * (size - 1) / 2);
  }
  for (const Edge& edge : known) known_.insert(edge.pairKey());
}

std::vector<Edge> NegativeEdges::draw(int wanted, Random random) const {
  std::vector<Edge> drawn;
  const double pairs = pairsUpTo_.empty() ? 0 : pairsUpTo_.back();
  // Where most pairs are taken, guessing could go on for ever.
  if (pairs <= 2.0 * (countOf(known_) + wanted)) {
    for (int group = 0; group < groups_.size(); ++group) {
      const std::span<const Id> nodes = groups_[group];
      for (size_t i = 0; i < nodes.size(); ++i) {
        for (const Id other : nodes.first(i)) {
          const Edge edge = random.below(2) == 0 ? Edge{nodes[i], other} : Edge{other, nodes[i]};
          if (!known_.contains(edge.pairKey())) drawn.push_back(edge);
        }
      }
    }
    random.shuffle(std::span(drawn));
    drawn.resize(std::min(wanted, countOf(drawn)));
    return drawn;
  }
  ankerl::unordered_dense::set<uint64_t> taken;
  while (countOf(drawn) < wanted) {
    const double place = static_cast<double>(random.bits() >> 11) * 0x1p-53 * pairs;
    const std::span<const Id> nodes =
        groups_[static_cast<int>(std::ranges::upper_bound(pairsUpTo_, place) - pairsUpTo_.begin())];
    const Edge edge{nodes[random.below(nodes.size())], nodes[random.below(nodes.size())]};
    if (!edge.isLoop() && !known_.contains(edge.pairKey()) && taken.insert(edge.pairKey()).second)
      drawn.push_back(edge);
  }
  return drawn;
}

}  // namespace triplelab::gnn
