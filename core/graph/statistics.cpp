#include "graph/statistics.h"

#include <algorithm>

#include "graph/links.h"

namespace triplelab {

std::optional<double> RelationStatistics::symmetry() const {
  return facts[0] > 0 ? std::optional(static_cast<double>(mirrored) / facts[0]) : std::nullopt;
}

std::optional<double> RelationStatistics::tailsPerHead() const {
  return heads > 0 ? std::optional(static_cast<double>(facts[0]) / heads) : std::nullopt;
}

std::optional<double> RelationStatistics::headsPerTail() const {
  return tails > 0 ? std::optional(static_cast<double>(facts[0]) / tails) : std::nullopt;
}

std::optional<const char*> RelationStatistics::cardinality() const {
  if (facts[0] == 0) return std::nullopt;
  constexpr std::array kNames{"1-1", "1-N", "N-1", "N-N"};
  constexpr double kMany = 1.5;
  return kNames[(headsPerTail() >= kMany ? 2 : 0) + (tailsPerHead() >= kMany ? 1 : 0)];
}

GraphStatistics::GraphStatistics(const KnowledgeGraph& graph)
    : possibleFacts(1.0 * graph.entities().size() * graph.entities().size() * graph.relations().size()),
      density(graph.trueFactCount() / possibleFacts),
      relations(graph.relations().size()) {
  const AnswerIndex& train = graph.index(Part::Train);
  for (const Part part : kTrueParts) {
    for (const Fact& fact : graph.facts(part)) ++relations[fact.relation].facts[static_cast<size_t>(part)];
  }
  for (const Fact& fact : graph.facts(Part::Train)) {
    loops += fact.head == fact.tail ? 1 : 0;
    relations[fact.relation].mirrored += train.contains({fact.tail, fact.relation, fact.head}) ? 1 : 0;
  }
  for (Id relation = 0; relation < countOf(relations); ++relation) {
    relations[relation].heads = train.queriesOf(relation, Side::Tail).size();
    relations[relation].tails = train.queriesOf(relation, Side::Head).size();
  }
  measureDegrees(graph);
  measureComponents(graph);
}

void GraphStatistics::measureDegrees(const KnowledgeGraph& graph) {
  const int entities = graph.entities().size();
  std::vector<int> degrees(entities);
  for (Id entity = 0; entity < entities; ++entity) degrees[entity] = graph.degree(entity);
  std::ranges::sort(degrees);
  isolatedEntities = static_cast<int>(std::ranges::count(degrees, 0));
  meanDegree = 2.0 * countOf(graph.facts(Part::Train)) / entities;
  medianDegree = (degrees[(entities - 1) / 2] + degrees[entities / 2]) / 2.0;
  highestDegree = degrees.back();
}

void GraphStatistics::measureComponents(const KnowledgeGraph& graph) {
  const Ragged<Id> neighbours = adjacencyOf(graph);
  std::vector<bool> reached(neighbours.size());
  std::vector<Id> component;
  for (Id start = 0; start < neighbours.size(); ++start) {
    if (reached[start]) continue;
    reached[start] = true;
    component.assign(1, start);
    for (size_t i = 0; i < component.size(); ++i) {
      for (const Id next : neighbours[component[i]]) {
        if (!reached[next]) component.push_back(next);
        reached[next] = true;
      }
    }
    ++components;
    largestComponent = std::max(largestComponent, countOf(component));
  }
}

}  // namespace triplelab
