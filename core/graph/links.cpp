#include "graph/links.h"

#include <functional>

#include "base/radix_sort.h"
#include "base/sorted.h"

namespace triplelab {

Links::Links(const KnowledgeGraph& graph, Part last) {
  constexpr int kOtherShift = kIdBits + 1;
  std::vector<uint64_t> keys;
  for (const Part part : kTrueParts) {
    for (const Fact& fact : part <= last ? graph.facts(part) : std::span<const Fact>()) {
      for (const Side side : {Side::Head, Side::Tail}) {
        const uint64_t pair = static_cast<uint64_t>(fact.at(opposite(side))) << kIdBits | fact.at(side);
        keys.push_back(pair << kOtherShift | Link{0, fact.relation, side}.arrow());
      }
    }
  }
  std::vector<uint64_t> scratch;
  radixSort(keys, scratch, std::identity());
  size_t i = 0;
  for (uint64_t entity = 0; entity < graph.entities().labels().size(); ++entity) {
    for (; i < keys.size() && keys[i] >> (kIdBits + kOtherShift) == entity; ++i) {
      if (i > 0 && keys[i] == keys[i - 1]) continue;
      lists_.items.push_back({static_cast<Id>(keys[i] >> kOtherShift & kIdMask),
                              static_cast<Id>(keys[i] >> 1 & kIdMask), static_cast<Side>(keys[i] & 1)});
    }
    lists_.endList();
  }
}

std::span<const Link> Links::between(Id entity, Id other) const {
  const std::span<const Link> links = of(entity);
  const auto before = [&](Id bound) {
    return countLeading(countOf(links), [&](int i) { return links[i].other < bound; });
  };
  return slice(links, {before(other), before(other + 1)});
}

Ragged<Id> adjacencyOf(const KnowledgeGraph& graph) {
  const Links links(graph, Part::Train);
  Ragged<Id> neighbours;
  for (Id entity = 0; entity < links.entityCount(); ++entity) {
    links.forEachNeighbour(entity, [&](std::span<const Link> shared) {
      if (shared[0].other != entity) neighbours.items.push_back(shared[0].other);
    });
    neighbours.endList();
  }
  return neighbours;
}

}  // namespace triplelab
