#include "graph/knowledge_graph.h"

#include "base/error.h"
#include "base/sorted.h"

namespace triplelab {

std::string_view nameOf(Part part) {
  constexpr PerPart<std::string_view> kNames{
      {"train", "valid", "test", "false", "unknown", "validFalse", "testFalse"}};
  return kNames[part];
}

Part partNamed(std::string_view name) {
  for (const Part part : kParts) {
    if (nameOf(part) == name) return part;
  }
  std::vector<std::string> names;
  names.reserve(kParts.size());
  for (const Part part : kParts) names.emplace_back(nameOf(part));
  fail(ErrorCode::InvalidOption, "A part of a graph is ", listAlternatives(names), ", not ", quote(name),
       ".");
}

std::optional<Part> KnowledgeGraph::partOf(const Fact& fact) const {
  for (const Part part : kParts) {
    if (index(part).contains(fact)) return part;
  }
  return std::nullopt;
}

void KnowledgeGraph::knownAnswers(const Query& query, Part last, std::vector<Id>& answers) const {
  answers.clear();
  for (const Part part : kParts) {
    if (part <= last) mergeInto(answers, index(part).answers(query));
  }
}

bool KnowledgeGraph::isUnseen(const Fact& fact) const {
  return degree(fact.head) == 0 || degree(fact.tail) == 0 ||
         index(Part::Train).queriesOf(fact.relation, Side::Tail).size() == 0;
}

std::string KnowledgeGraph::describe(const Fact& fact) const {
  return concat(relations_[fact.relation], "(", entities_[fact.head], ", ", entities_[fact.tail], ")");
}

}  // namespace triplelab
