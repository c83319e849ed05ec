#include "embedding/checkpoint.h"

#include "embedding/parameter_edit.h"

namespace triplelab {
namespace {

void exchangeFacts(Archive& archive, std::string_view part, std::vector<Fact>& facts,
                   const KnowledgeGraph& graph) {
  const std::string name = concat("facts.", part);
  archive.list(name, Archive::Type::Int32, facts);
  const auto isIn = [](Id id, const Vocabulary& labels) { return id >= 0 && id < labels.size(); };
  for (const Fact& fact : facts) {
    if (!isIn(fact.head, graph.entities()) || !isIn(fact.relation, graph.relations()) ||
        !isIn(fact.tail, graph.entities()))
      Archive::reject(quote(name), " refers to a label that is not listed");
  }
}

}  // namespace

void writeFacts(Archive& archive, const KnowledgeGraph& graph) {
  for (const Part part : kParts) {
    std::vector<Fact> facts(graph.facts(part).begin(), graph.facts(part).end());
    exchangeFacts(archive, nameOf(part), facts, graph);
  }
}

void readFacts(Archive& archive, std::span<const std::string> entities,
               std::span<const std::string> relations, GraphBuilder& builder) {
  builder.declare(entities, relations);
  const KnowledgeGraph& graph = *builder.graph();
  if (graph.entities().size() != countOf(entities) || graph.relations().size() != countOf(relations))
    Archive::reject("it lists a label twice");
  std::vector<Fact> facts;
  for (const Part part : kParts) {
    exchangeFacts(archive, nameOf(part), facts, graph);
    for (const Fact& fact : facts) builder.add(fact, part);
  }
}

void exchangeModel(Archive& archive, Embedding& embedding, Trainer& trainer) {
  for (const ParameterTable& table : parameterTables(embedding)) archive.parameters(table.name, table.rows);
  for (const auto& [name, table] : embedding.encoderTables())
    archive.parameters(name, table->parameters().rows());
  for (const auto& [name, table] : embedding.tables())
    archive.floats(concat("optimiser.", name), table->state().rows());
  exchangeFacts(archive, "former", embedding.formerFacts(), embedding.graph());
  trainer.exchange(archive);
}

}  // namespace triplelab
