#include "analysis/expressiveness/construction.h"

#include "analysis/expressiveness/fit.h"

namespace triplelab {

Construction construct(const KnowledgeGraph& graph, std::string_view model) {
  if (model != "rescal" && model != "simple" && model != "tucker")
    fail(ErrorCode::InvalidOption, "There is a construction for rescal, simple and tucker, but not for ",
         quote(model), ".");
  requireGrid(graph);
  const int entities = graph.entities().size();
  const int relations = graph.relations().size();
  std::vector<float> table;
  for (const Fact& fact : everyFact(entities, relations)) {
    const std::optional<bool> mark = markOf(graph, fact);
    table.push_back(mark ? 2 * static_cast<float>(*mark) - 1 : 0);
  }

  // SimplE's coordinate (r, h) is 1 for that head, and for a tail it is the table's entry.
  const bool simple = model == "simple";
  const int dimension = simple ? relations * entities : entities;
  Options options = modelChoice(model);
  options.set("dimension", 1.0 * dimension);
  if (model == "tucker") options.set("relationDimension", 1.0 * relations);
  Sketch sketch(options, graph.entities().labels(), graph.relations().labels());
  for (Id entity = 0; entity < entities; ++entity) {
    std::vector<float> row(sketch.model().entities().width);
    for (int i = entity; i < dimension; i += entities) row[i] = 1;
    for (int i = 0; i < dimension && simple; ++i) row[dimension + i] = table[i * entities + entity];
    sketch.setEntity(entity, row);
  }
  for (Id relation = 0; relation < relations; ++relation) {
    std::vector<float> row(sketch.model().relations().width);
    if (simple) {
      std::fill_n(row.begin() + relation * entities, entities, 2);
    } else if (model == "tucker") {
      row[relation] = 1;
    } else {
      std::copy_n(table.begin() + relation * countOf(row), row.size(), row.begin());
    }
    sketch.setRelation(relation, row);
  }
  if (model == "tucker") std::ranges::copy(table, sketch.tensor(0).data);
  return {options, std::move(sketch)};
}

}  // namespace triplelab
