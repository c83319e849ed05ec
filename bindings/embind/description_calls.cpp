#include <array>

#include "analysis/expressiveness/fit.h"
#include "calls.h"
#include "embedding/evaluation.h"
#include "embedding/fact_classification.h"
#include "embedding/model.h"
#include "embedding/nodes/node_embedding.h"
#include "embedding/settings.h"
#include "gnn/settings.h"
#include "graph/attributed/generators.h"
#include "graph/leakage.h"
#include "graph/split.h"
#include "logic/patterns.h"
#include "logic/reasoning_options.h"

namespace triplelab::js {
namespace {

val describeOption(const OptionSpec& spec) {
  constexpr std::array kTypeNames{"flag", "integer", "number", "choice", "text"};
  val described = record({{"name", spec.name},
                          {"type", kTypeNames[static_cast<size_t>(spec.type)]},
                          {"default", spec.adaptive ? val::null() : toJs(spec.fallback())},
                          {"help", spec.help}});
  if (spec.type == OptionType::Choice) {
    record({{"choices", list(spec.choices())}}, described);
  } else if (spec.type == OptionType::Integer || spec.type == OptionType::Number) {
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

val describePattern(const PatternType& type) {
  return record({{"name", type.name},
                 {"title", type.title},
                 {"rule", patternRule(type.pattern,
                                      std::array<std::string_view, 3>{type.relationCount() == 1 ? "r" : "r1",
                                                                      "r2", "r3"},
                                      Vocabulary("entity"))},
                 {"example", exampleRule(type.pattern)}});
}

// The build writes this out as TypeScript.
val describe(const val& /*request*/) {
  return answer(
      record({{"models", list(modelTypes(), describeModel)},
              {"patterns", list(kPatterns, describePattern)},
              {"bars", record({{"fit", kLeastFit}, {"auc", kLeastAuc}, {"accepted", kLeastAccepted}})},
              {"options", record({{"embedding", list(embeddingOptions(), describeOption)},
                                  {"split", list(splitOptions(), describeOption)},
                                  {"ranking", list(rankingOptions(), describeOption)},
                                  {"classification", list(classificationOptions(), describeOption)},
                                  {"removal", list(removalOptions(), describeOption)},
                                  {"node", list(nodeOptions(), describeOption)},
                                  {"check", list(kCheckOptions, describeOption)},
                                  {"closure", list(kClosureOptions, describeOption)},
                                  {"query", list(kQueryOptions, describeOption)},
                                  {"mining", list(kMiningOptions, describeOption)},
                                  {"pattern", list(patternOptions(), describeOption)},
                                  {"fit", list(fitOptions(), describeOption)},
                                  {"generator", list(generatorOptions(), describeOption)},
                                  {"task", list(gnn::taskOptions(), describeOption)},
                                  {"network", list(gnn::networkOptions(), describeOption)}})}}));
}

}  // namespace

std::span<const Call> descriptionCalls() {
  static constexpr std::array kCalls{Call{"describe", describe}};
  return kCalls;
}

}  // namespace triplelab::js
