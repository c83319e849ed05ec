#include "graph/neighbourhood.h"

#include <algorithm>

namespace triplelab {
namespace {

template <class Visit>
void forEachTrueFact(const KnowledgeGraph& graph, const Visit& visit) {
  for (const Part part : kTrueParts) {
    for (const Fact& fact : graph.facts(part)) visit(fact, part);
  }
}

// The entities one step outside the piece, those with the most facts into it first.
std::vector<Id> nextRing(const KnowledgeGraph& graph, const std::vector<bool>& inside) {
  std::vector<int> links(inside.size());
  std::vector<Id> ring;
  forEachTrueFact(graph, [&](const Fact& fact, Part) {
    if (inside[fact.head] == inside[fact.tail]) return;
    const Id outer = inside[fact.head] ? fact.tail : fact.head;
    if (links[outer]++ == 0) ring.push_back(outer);
  });
  std::ranges::sort(ring, {}, [&](Id entity) { return std::pair(-links[entity], entity); });
  return ring;
}

}  // namespace

Neighbourhood neighbourhoodOf(const KnowledgeGraph& graph, Id centre, int maxEntities, int maxFacts) {
  Neighbourhood piece;
  std::vector<bool> inside(graph.entities().size());
  const auto admit = [&](Id entity) {
    if (inside[entity] || countOf(piece.entities) == maxEntities) return;
    inside[entity] = true;
    piece.entities.push_back(entity);
  };
  admit(centre);
  if (countOf(inside) <= maxEntities) {
    for (Id entity = 0; entity < countOf(inside); ++entity) admit(entity);
  }
  while (countOf(piece.entities) < maxEntities) {
    const std::vector<Id> ring = nextRing(graph, inside);
    if (ring.empty()) break;
    for (const Id entity : ring) admit(entity);
  }

  for (const bool atCentre : {true, false}) {
    forEachTrueFact(graph, [&](const Fact& fact, Part part) {
      if (!inside[fact.head] || !inside[fact.tail]) return;
      if ((fact.head == centre || fact.tail == centre) != atCentre || graph.partOf(fact) != part) return;
      if (countOf(piece.facts) < maxFacts) {
        piece.facts.push_back({fact, part});
      } else {
        ++piece.factsOmitted;
      }
    });
  }
  return piece;
}

}  // namespace triplelab
