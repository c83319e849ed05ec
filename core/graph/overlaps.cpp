#include "graph/overlaps.h"

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace triplelab {

namespace {

void requireWithin(int64_t count, int64_t limit, const char* what) {
  if (count <= limit) return;
  fail(ErrorCode::TooLarge, "So many relations join the same entities that there are over ", limit, what,
       ", which is the limit.");
}

}  // namespace

Overlaps::Overlaps(const Links& links, int relationCount) : factCounts_(relationCount) {
  constexpr int64_t kMostComparisons = 1'000'000'000;
  constexpr int kMostOverlaps = 20'000'000;
  // For each relation, the links beside each of its facts.
  std::vector<std::vector<std::span<const Link>>> beside(relationCount);
  int64_t comparisons = 0;
  for (Id entity = 0; entity < links.entityCount(); ++entity) {
    links.forEachNeighbour(entity, [&](std::span<const Link> shared) {
      for (const Link& link : shared) {
        if (link.side == Side::Head) continue;
        ++factCounts_[link.relation];
        comparisons += countOf(shared);
        if (shared.size() > 1) beside[link.relation].push_back(shared);
      }
    });
  }
  requireWithin(comparisons, kMostComparisons, " pairs of facts to compare");

  std::vector<int> counts(size_t{2} * relationCount);
  std::vector<int> met;
  for (Id relation = 0; relation < relationCount; ++relation) {
    const int own = Link{0, relation, Side::Tail}.arrow();
    met.clear();
    for (const std::span<const Link> shared : beside[relation]) {
      for (const Link& link : shared) {
        if (link.arrow() != own && counts[link.arrow()]++ == 0) met.push_back(link.arrow());
      }
    }
    std::ranges::sort(met);
    for (const int arrow : met) lists_.items.push_back({arrow, std::exchange(counts[arrow], 0)});
    lists_.endList();
    requireWithin(countOf(lists_.items), kMostOverlaps, " overlapping pairs of relations");
  }
}

}  // namespace triplelab
