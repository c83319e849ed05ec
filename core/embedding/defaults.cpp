#include "embedding/defaults.h"

namespace triplelab {

void chooseDefaults(Options& options, const KnowledgeGraph& graph) {
  if (options.text("training") == "labelled") {
    options.suggest("loss", std::string("logistic"));
    options.suggest("closedWorld", graph.facts(Part::False).empty());
  }
}

}  // namespace triplelab
