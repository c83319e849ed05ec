#pragma once

#include <span>
#include <string>
#include <vector>

#include "embedding/trainer.h"

namespace triplelab {

// Parameters as users see them: a row for each label.
struct ParameterTable {
  const char* name;
  const Vocabulary& vocabulary;
  Numbers numbers;
  Rows rows;
};

// "entities", "relations" and, if the model has them, "reciprocals".
std::vector<ParameterTable> parameterTables(Embedding& embedding);

struct ParameterChange {
  std::string table;
  std::vector<std::string> labels;
  std::vector<float> values;  // A row for each label.
};

// Makes all the changes or, if any is invalid, none.
void editParameters(Embedding& embedding, Trainer& trainer, std::span<const ParameterChange> changes);

}  // namespace triplelab
