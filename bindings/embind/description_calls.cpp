#include <array>

#include "calls.h"
#include "embedding/evaluation.h"
#include "embedding/fact_classification.h"
#include "embedding/model.h"
#include "embedding/nodes/node_embedding.h"
#include "embedding/settings.h"
#include "graph/leakage.h"
#include "graph/split.h"

namespace triplelab::js {
namespace {

val describeOption(const OptionSpec& spec) {
  constexpr std::array kTypeNames{"flag", "integer", "number", "choice"};
  val described = record({{"name", spec.name},
                          {"type", kTypeNames[static_cast<size_t>(spec.type)]},
                          {"default", spec.adaptive ? val::null() : toJs(spec.fallback())},
                          {"help", spec.help}});
  if (spec.type == OptionType::Choice) {
    record({{"choices", list(spec.choices())}}, described);
  } else if (spec.type != OptionType::Flag) {
    record({{"min", spec.min}, {"max", spec.max}}, described);
  }
  if (spec.needs.empty()) return described;
  return record({{"needs", record({{"option", spec.needs}, {"values", list(spec.neededValues())}})}},
                described);
}

val describeModel(const ModelType& type) {
  constexpr std::array kFamilies{"translational", "bilinear", "neural"};
  return record({{"name", type.name},
                 {"title", type.title},
                 {"family", kFamilies[static_cast<size_t>(type.family)]},
                 {"formula", type.formula},
                 {"idea", type.idea}});
}

// The build writes this out as TypeScript.
val describe(const val& /*request*/) {
  return answer(record({{"models", list(modelTypes(), describeModel)},
                        {"options", record({{"embedding", list(embeddingOptions(), describeOption)},
                                            {"split", list(splitOptions(), describeOption)},
                                            {"ranking", list(rankingOptions(), describeOption)},
                                            {"classification", list(classificationOptions(), describeOption)},
                                            {"removal", list(removalOptions(), describeOption)},
                                            {"node", list(nodeOptions(), describeOption)}})}}));
}

}  // namespace

std::span<const Call> descriptionCalls() {
  static constexpr std::array kCalls{Call{"describe", describe}};
  return kCalls;
}

}  // namespace triplelab::js
