#include "embedding/parameter_edit.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"

namespace triplelab {
namespace {

constexpr float kLargestParameter = 1e9F;  // A product of three still fits in a float.

struct RowEdit {
  std::span<const float> values;
  float* destination;
};

void planEdits(const std::vector<ParameterTable>& tables, const ParameterChange& change,
               std::vector<RowEdit>& edits) {
  const auto table = std::ranges::find(tables, change.table, &ParameterTable::name);
  if (table == tables.end()) {
    std::vector<std::string> names(tables.size());
    std::ranges::transform(tables, names.begin(), &ParameterTable::name);
    fail(ErrorCode::InvalidOption, "This model's parameters are ", listAlternatives(names), ", not ",
         quote(change.table), ".");
  }
  const size_t width = table->rows.width;
  if (change.values.size() != change.labels.size() * width) {
    fail(ErrorCode::InvalidData, "Expected ", change.labels.size() * width, " numbers for ",
         change.labels.size() == 1 ? quote(change.labels.front()) : concat("the ", change.table),
         ", but got ", change.values.size(), ".");
  }
  for (size_t i = 0; i < change.labels.size(); ++i) {
    const std::span<const float> values = std::span(change.values).subspan(i * width, width);
    for (const float value : values) {
      if (std::abs(value) <= kLargestParameter) continue;
      fail(ErrorCode::InvalidData, "A parameter is a finite number of size at most ", kLargestParameter,
           ", but ", quote(change.labels[i]), " has ", value, ".");
    }
    edits.push_back({values, table->rows[table->vocabulary.idOf(change.labels[i])]});
  }
}

}  // namespace

std::vector<ParameterTable> parameterTables(Embedding& embedding) {
  const KnowledgeGraph& graph = embedding.graph();
  const Rows relations = embedding.relations().parameters().rows();
  const Numbers numbers = embedding.model().relations().numbers;
  const int count = graph.relations().size();
  std::vector<ParameterTable> tables{{"entities", graph.entities(), embedding.model().entities().numbers,
                                      embedding.entities().parameters().rows()},
                                     {"relations", graph.relations(), numbers, relations.slice({0, count})}};
  if (embedding.settings().reciprocal) {
    tables.push_back({"reciprocals", graph.relations(), numbers, relations.slice({count, 2 * count})});
  }
  return tables;
}

void editParameters(Embedding& embedding, Trainer& trainer, std::span<const ParameterChange> changes) {
  const std::vector<ParameterTable> tables = parameterTables(embedding);
  std::vector<RowEdit> edits;
  for (const ParameterChange& change : changes) planEdits(tables, change, edits);
  if (!edits.empty()) trainer.prepareForEdit();
  for (const RowEdit& edit : edits) std::ranges::copy(edit.values, edit.destination);
}

}  // namespace triplelab
