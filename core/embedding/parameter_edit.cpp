#include "embedding/parameter_edit.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"

namespace triplelab {
namespace {

constexpr float kLargestParameter = 1e9F;  // A product of three still fits in a float.

struct RowEdit {
  std::span<const float> values;
  std::span<float> destination;
  bool isDirection;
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
  const bool whole = !table->vocabulary;
  const size_t width = whole ? table->rows.all().size() : table->rows.width;
  const size_t rows = whole ? 1 : change.labels.size();
  if (change.values.size() != rows * width) {
    fail(ErrorCode::InvalidData, "Expected ", rows * width, " numbers for ",
         !whole && rows == 1 ? quote(change.labels.front()) : concat("the ", change.table), ", but got ",
         change.values.size(), ".");
  }
  for (size_t i = 0; i < rows; ++i) {
    const std::span<const float> values = std::span(change.values).subspan(i * width, width);
    for (const float value : values) {
      if (std::abs(value) <= kLargestParameter) continue;
      fail(ErrorCode::InvalidData, "A parameter is a finite number of size at most ", kLargestParameter,
           ", but ", quote(whole ? change.table : change.labels[i]), " has ", value, ".");
    }
    edits.push_back({values,
                     whole ? table->rows.all() : table->rows.row(table->vocabulary->idOf(change.labels[i])),
                     !whole && table->layout->numbers == Numbers::Direction});
  }
}

}  // namespace

std::vector<ParameterTable> parameterTables(Embedding& embedding) {
  const KnowledgeGraph& graph = embedding.graph();
  const Model& model = embedding.model();
  const Rows relations = embedding.relations().parameters().rows();
  const int count = graph.relations().size();
  std::vector<ParameterTable> tables{
      {"entities", embedding.entities().parameters().rows(), &graph.entities(), &model.entities()},
      {"relations", relations.slice({0, count}), &graph.relations(), &model.relations()}};
  if (embedding.settings().reciprocal)
    tables.push_back(
        {"reciprocals", relations.slice({count, 2 * count}), &graph.relations(), &model.relations()});
  for (const SharedTensor& tensor : model.shared().tensors())
    tables.push_back({tensor.name, tensor.in(embedding.shared().parameters().rows())});
  return tables;
}

void editParameters(Embedding& embedding, Trainer& trainer, std::span<const ParameterChange> changes) {
  const std::vector<ParameterTable> tables = parameterTables(embedding);
  std::vector<RowEdit> edits;
  for (const ParameterChange& change : changes) planEdits(tables, change, edits);
  if (!edits.empty()) trainer.prepareForEdit();
  for (const RowEdit& edit : edits) {
    std::ranges::copy(edit.values, edit.destination.begin());
    if (edit.isDirection) normalise(edit.destination);
  }
}

}  // namespace triplelab
