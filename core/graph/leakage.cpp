#include "graph/leakage.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace triplelab {
namespace {

// Each pair twice, once from each relation, in the order of the relations.
Ragged<Redundancy> findRedundancies(const KnowledgeGraph& graph, const Options& options) {
  const Overlaps overlaps(Links(graph, Part::Test), graph.relations().size());
  const double threshold = options.number("threshold");
  Ragged<Redundancy> found;
  for (Id relation = 0; relation < graph.relations().size(); ++relation) {
    for (const Overlaps::Overlap& overlap : overlaps.of(relation)) {
      const double larger = std::max(overlaps.factCount(relation), overlaps.factCount(overlap.other()));
      if (overlap.pairs / larger < threshold) continue;
      found.items.push_back(
          {relation, overlap.other(), overlap.isReversed(), overlap.pairs, overlap.pairs / larger});
    }
    found.endList();
  }
  return found;
}

std::optional<PartLeakage::Example> leakOf(const KnowledgeGraph& graph, Part part, const Fact& fact,
                                           std::span<const Redundancy> redundancies) {
  const AnswerIndex& train = graph.index(Part::Train);
  if (graph.partOf(fact) != part) return {{Leak::Repeated, fact, fact}};
  if (const Fact mirror{fact.tail, fact.relation, fact.head}; train.contains(mirror))
    return {{Leak::Reversed, fact, mirror}};
  for (const Leak kind : {Leak::Inverse, Leak::Duplicate}) {
    for (const Redundancy& twin : redundancies) {
      if (twin.isInverse != (kind == Leak::Inverse)) continue;
      const Fact giveaway =
          Fact::of({fact.head, twin.other, twin.isInverse ? Side::Head : Side::Tail}, fact.tail);
      if (train.contains(giveaway)) return {{kind, fact, giveaway}};
    }
  }
  return std::nullopt;
}

// Of relations that say the same, the one with the most training facts stays, or else the first.
std::vector<bool> relationsToDrop(const KnowledgeGraph& graph, const Options& options) {
  const Ragged<Redundancy> redundancies = findRedundancies(graph, options);
  std::vector<uint64_t> order(redundancies.size());
  for (size_t relation = 0; relation < order.size(); ++relation)
    order[relation] = uint64_t{kMaxFacts} << kIdBits | relation;
  for (const Fact& fact : graph.facts(Part::Train)) order[fact.relation] -= uint64_t{1} << kIdBits;
  std::ranges::sort(order);

  std::vector<bool> dropped(order.size());
  for (const uint64_t key : order) {
    const auto relation = static_cast<Id>(key & kIdMask);
    if (dropped[relation]) continue;
    for (const Redundancy& twin : redundancies[relation]) dropped[twin.other] = twin.other != relation;
  }
  return dropped;
}

std::string listDropped(const Vocabulary& relations, const std::vector<bool>& dropped) {
  constexpr int kMostNamed = 8;
  std::string names;
  int count = 0;
  for (Id relation = 0; relation < relations.size(); ++relation) {
    if (dropped[relation] && count++ < kMostNamed)
      names += concat(count > 1 ? ", " : " (", quote(relations[relation]));
  }
  if (count > 0) names += count > kMostNamed ? ", …)" : ")";
  return concat("Relations removed as the inverse or duplicate of another: ", count, names, ".");
}

}  // namespace

std::span<const OptionSpec> removalOptions() {
  static constexpr std::array specs{
      OptionSpec::number(
          "threshold", 0.01, 1, 0.97,
          "Two relations are inverses or duplicates when each shares this much of its pairs with the other."),
      OptionSpec::flag("dropLinked", true,
                       "Also drop each held-out fact whose entities a training fact joins."),
  };
  return specs;
}

LeakageAudit::LeakageAudit(const KnowledgeGraph& graph, const Options& options) {
  constexpr int kExamplesOfAKind = 3;
  const Ragged<Redundancy> found = findRedundancies(graph, options);
  for (const Redundancy& pair : found.items) {
    if (pair.relation <= pair.other) redundancies.push_back(pair);
  }
  const Links links(graph, Part::Train);
  for (const Part part : {Part::Valid, Part::Test}) {
    PartLeakage& result = part == Part::Valid ? valid : test;
    for (const Fact& fact : graph.facts(part)) {
      result.linked += links.between(fact.head, fact.tail).empty() ? 0 : 1;
      result.unseen += graph.isUnseen(fact) ? 1 : 0;
      const auto leak = leakOf(graph, part, fact, found[fact.relation]);
      if (!leak) continue;
      ++result.leaked;
      if (result.byKind[static_cast<size_t>(leak->kind)]++ < kExamplesOfAKind)
        result.examples.push_back(*leak);
    }
  }
}

void addWithoutInverses(const KnowledgeGraph& graph, const Options& options, GraphBuilder& builder) {
  const std::vector<bool> dropped = relationsToDrop(graph, options);
  const Links links(graph, Part::Train);
  const auto isLinked = [&](const Fact& fact) {
    return std::ranges::any_of(links.between(fact.head, fact.tail),
                               [&](const Link& link) { return !dropped[link.relation]; });
  };
  const bool dropsLinked = options.flag("dropLinked");
  int linked = 0;
  for (const Part part : kPartsInLoadingOrder) {
    for (const Fact& fact : graph.facts(part)) {
      if (dropped[fact.relation]) continue;
      if (dropsLinked && isHeldOut(part) && isTrue(part) && isLinked(fact)) {
        ++linked;
        continue;
      }
      builder.add(graph.entities()[fact.head], graph.relations()[fact.relation], graph.entities()[fact.tail],
                  part);
    }
  }
  builder.note(listDropped(graph.relations(), dropped));
  if (dropsLinked)
    builder.note(concat("Held-out facts removed since a training fact joins their entities: ", linked, "."));
}

}  // namespace triplelab
