#include "embedding/defaults.h"

#include <algorithm>
#include <cmath>

#include "embedding/model.h"

namespace triplelab {
namespace {

// An option that needs another to have some value asks for that value: negatives=8 means sampled training.
void followGivenOptions(Options& options) {
  for (const OptionSpec& spec : options.specs()) {
    if (options.given(spec.name) && !options.applies(spec.name) && spec.needs != "model") {
      options.suggest(spec.needs, spec.neededValues.front());
    }
  }
}

}  // namespace

void chooseDefaults(Options& options, const KnowledgeGraph& graph) {
  followGivenOptions(options);
  if (options.text("sampler") == "self-adversarial" || options.given("temperature")) options.suggest("loss", std::string("self-adversarial"));
  if (options.text("training") == "labelled") {
    options.suggest("loss", std::string("logistic"));
    options.suggest("closedWorld", graph.facts(Part::False).empty());
  }
}

}  // namespace triplelab
