#include <array>

#include "calls.h"
#include "graph/leakage.h"
#include "graph/statistics.h"

namespace triplelab::js {
namespace {

val statistics(const val& request) {
  const KnowledgeGraph& graph = *Graphs::get(request["graph"]);
  const GraphStatistics found(graph);
  Id id = 0;
  const auto describe = [&](const RelationStatistics& one) {
    return record({{"relation", graph.relations()[id++]},
                   {"train", one.facts[0]},
                   {"valid", one.facts[1]},
                   {"test", one.facts[2]},
                   {"heads", one.heads},
                   {"tails", one.tails},
                   {"tailsPerHead", one.tailsPerHead()},
                   {"headsPerTail", one.headsPerTail()},
                   {"cardinality", one.cardinality()},
                   {"symmetry", one.symmetry()}});
  };
  return answer(record(
      {{"possibleFacts", found.possibleFacts},
       {"density", found.density},
       {"loops", found.loops},
       {"isolatedEntities", found.isolatedEntities},
       {"degree",
        record({{"mean", found.meanDegree}, {"median", found.medianDegree}, {"max", found.highestDegree}})},
       {"components", found.components},
       {"largestComponent", found.largestComponent},
       {"relations", list(found.relations, describe)}}));
}

val describeLeakage(const KnowledgeGraph& graph, Part part, const PartLeakage& leakage) {
  constexpr std::array kKinds{"repeated", "reversed", "inverse", "duplicate"};
  const auto example = [&](const PartLeakage::Example& one) {
    return record({{"kind", kKinds[static_cast<size_t>(one.kind)]},
                   {"fact", labelled(graph, one.fact)},
                   {"giveaway", labelled(graph, one.giveaway)}});
  };
  val described = record({{"facts", graph.facts(part).size()}, {"leaked", leakage.leaked}});
  for (size_t kind = 0; kind < kKinds.size(); ++kind) described.set(kKinds[kind], leakage.byKind[kind]);
  return record(
      {{"linked", leakage.linked}, {"unseen", leakage.unseen}, {"examples", list(leakage.examples, example)}},
      described);
}

val audit(const val& request) {
  const KnowledgeGraph& graph = *Graphs::get(request["graph"]);
  const LeakageAudit found(graph, optionsOf(request["options"], auditOptions()));
  const auto describe = [&](const Redundancy& pair) {
    const char* kind = pair.isInverse ? "inverse" : "duplicate";
    return record({{"kind", pair.relation == pair.other ? "symmetric" : kind},
                   {"relation", graph.relations()[pair.relation]},
                   {"other", graph.relations()[pair.other]},
                   {"sharedPairs", pair.sharedPairs},
                   {"share", pair.share}});
  };
  return answer(record({{"relations", list(found.redundancies, describe)},
                        {"valid", describeLeakage(graph, Part::Valid, found.valid)},
                        {"test", describeLeakage(graph, Part::Test, found.test)}}));
}

val addFactsWithoutInverses(const val& request) {
  addWithoutInverses(*Graphs::get(request["graph"]), optionsOf(request["options"], removalOptions()),
                     *Handles<GraphBuilder>::get(request["builder"]));
  return answer(val::undefined());
}

}  // namespace

std::span<const Call> auditCalls() {
  static constexpr std::array kCalls{Call{"statistics", statistics}, Call{"audit", audit},
                                     Call{"addWithoutInverses", addFactsWithoutInverses}};
  return kCalls;
}

}  // namespace triplelab::js
