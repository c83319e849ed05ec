#pragma once

#include <span>
#include <string>
#include <vector>

#include "embedding/trainer.h"

namespace triplelab {

// Parameters as users see them: a row for each label, or a shared tensor, which has neither labels nor
// fields.
struct ParameterTable {
  const char* name;
  Rows rows;
  const Vocabulary* vocabulary = nullptr;
  const RowLayout* layout = nullptr;
};

// "entities", "relations" and, if the model has them, "reciprocals" and the shared tensors.
std::vector<ParameterTable> parameterTables(Embedding& embedding);

struct ParameterChange {
  std::string table;
  std::vector<std::string> labels;
  std::vector<float> values;  // A row for each label, or the whole of a shared tensor.
};

// Makes all the changes or, if any is invalid, none. A row that must have length 1 is scaled to it.
void editParameters(Embedding& embedding, Trainer& trainer, std::span<const ParameterChange> changes);

}  // namespace triplelab
