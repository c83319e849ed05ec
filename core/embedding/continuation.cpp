#include "embedding/continuation.h"

#include <algorithm>

#include "base/error.h"

namespace triplelab {
namespace {

constexpr Id kGone = -1;

std::vector<Id> newIds(const Vocabulary& from, const Vocabulary& to) {
  std::vector<Id> ids;
  for (const std::string& label : from.labels()) ids.push_back(to.find(label).value_or(kGone));
  return ids;
}

void copyRow(LookupTable& from, Id source, LookupTable& to, Id destination) {
  std::ranges::copy(from.parameters().rows().row(source), to.parameters().rows()[destination]);
  std::ranges::copy(from.state().rows().row(source), to.state().rows()[destination]);
}

void copyTable(LookupTable& from, LookupTable& to) {
  to.parameters() = from.parameters();
  to.state() = from.state();
}

// A table has one block of rows for its labels, or two with reciprocal relations.
void copyRows(LookupTable& from, std::span<const Id> ids, LookupTable& to) {
  const int blocks = from.vectors().count / countOf(ids);
  for (Id row = 0; row < from.vectors().count; ++row) {
    const Id id = ids[row % ids.size()];
    if (id != kGone) copyRow(from, row, to, row / countOf(ids) * (to.vectors().count / blocks) + id);
  }
}

}  // namespace

void continueRun(Embedding& from, const Trainer& fromTrainer, Embedding& to, Trainer& toTrainer) {
  const KnowledgeGraph& graph = to.graph();
  const std::vector<Id> entities = newIds(from.graph().entities(), graph.entities());
  const std::vector<Id> relations = newIds(from.graph().relations(), graph.relations());

  const auto trainedOn = fromTrainer.step() > 0 ? from.graph().facts(Part::Train) : std::span<const Fact>();
  std::vector<Fact> leaked;
  for (const std::span<const Fact> facts : {trainedOn, std::span<const Fact>(from.formerFacts())}) {
    for (const Fact& old : facts) {
      const Fact fact{entities[old.head], relations[old.relation], entities[old.tail]};
      if (fact.head == kGone || fact.relation == kGone || fact.tail == kGone) continue;
      const std::optional<Part> part = graph.partOf(fact);
      if (part != Part::Train)
        (part == Part::Valid || part == Part::Test ? leaked : to.formerFacts()).push_back(fact);
    }
  }
  if (!leaked.empty()) {
    fail(ErrorCode::InvalidData, "The model has trained on ", leaked.size(),
         " of the facts that this graph holds out, such as ", graph.describe(leaked.front()),
         ", so its metrics would be too good. Edit the model's own graph, which keeps the split, or make a "
         "new model.");
  }

  const std::vector<NamedTable> encoder = to.encoderTables();
  if (!encoder.empty() && !std::ranges::equal(from.graph().relations().labels(), graph.relations().labels()))
    fail(ErrorCode::InvalidData,
         "A model with an encoder can go on only in a graph with the same relations.");
  for (size_t i = 0; i < encoder.size(); ++i) copyTable(*from.encoderTables()[i].table, *encoder[i].table);
  copyRows(from.entities(), entities, to.entities());
  copyRows(from.relations(), relations, to.relations());
  copyTable(from.shared(), to.shared());
  toTrainer.follow(fromTrainer);
}

}  // namespace triplelab
