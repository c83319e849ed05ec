#include "lab_values.h"

#include <array>

#include "embedding/settings.h"

namespace triplelab::js {
namespace {

val describeRows(const Vocabulary& labels, ConstRows rows, const RowLayout& layout) {
  Id id = 0;
  return list(labels.labels(), [&](const std::string& label) {
    std::span<const float> rest = rows.row(id++);
    const auto describe = [&](const RowLayout::Field& field) {
      const std::span<const float> values = rest.first(field.width);
      rest = rest.subspan(field.width);
      return record({{"name", field.name}, {"values", list(values)}});
    };
    return record({{"label", label}, {"fields", list(layout.fields, describe)}});
  });
}

}  // namespace

Options contenderOf(const val& request) {
  Options options = optionsOf(request["contender"], embeddingOptions());
  if (options.given("score")) options.suggest("model", "custom");
  options.requireAllApply();
  options.set("model", options.value("model"));
  return options;
}

val describeTheory(const Theory& theory) {
  constexpr std::array kAnswers{"yes", "no", "disputed", "unknown"};
  return record({{"theory", kAnswers[static_cast<size_t>(theory.answer)]},
                 {"reason", theory.reason},
                 {"dispute", theory.dispute.empty() ? Value(std::nullopt) : Value(theory.dispute)}});
}

val describeVectors(const Sketch& sketch, bool withEntities) {
  const Decoder vectors = sketch.decoder();
  const auto tensor = [&](const SharedTensor& shared) {
    return record({{"name", shared.name}, {"values", list(shared.in(vectors.shared).all())}});
  };
  val described =
      record({{"relations", describeRows(sketch.relations(), vectors.relations, sketch.model().relations())},
              {"shared", list(sketch.model().shared().tensors(), tensor)}});
  if (withEntities)
    described.set("entities", describeRows(sketch.entities(), vectors.entities, sketch.model().entities()));
  return described;
}

}  // namespace triplelab::js
