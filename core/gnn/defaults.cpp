#include "gnn/defaults.h"

#include <numeric>

#include "base/error.h"
#include "gnn/features.h"

namespace triplelab::gnn {
namespace {

void withholdUnless(bool applies, Options& options, const char* name, const char* task) {
  if (applies) return;
  if (options.given(name))
    fail(ErrorCode::InvalidOption, "Option ", quote(name), " has an effect only in a ", task, " task.");
  options.withhold(name);
}

void chooseForNodes(Options& options, const Task& task, bool inputIsBag) {
  const bool attends = options.is("layer", "gat");
  options.suggest("head", inputIsBag ? "none" : "linear");
  options.suggest("skip", !inputIsBag);
  const double dropout = attends ? 0.6 : 0.5;
  options.suggest("dropout", task.targets()[0].classifies() ? dropout : 0.0);
  options.suggest("inputDropout", inputIsBag ? dropout : 0.0);
  options.suggest("messageDropout", inputIsBag && attends ? dropout : 0.0);
  options.suggest("weightDecay", task.targets()[0].classifies() ? 5e-4 : 0.0);
  options.suggest("epochs", 300.0);
}

void chooseForEdges(Options& options, const Task& task) {
  options.suggest("head", task.kind() == Kind::Link ? "dot" : "concat");
  options.suggest("skip", task.kind() == Kind::Edge);
  options.suggest("dropout", 0.0);
  options.suggest("epochs", 300.0);
}

void chooseForGraphs(Options& options, const Task& /*task*/) {
  options.suggest("head", "sum");
  options.suggest("layers", 3.0);
  options.suggest("dropout", 0.0);
  options.suggest("learningRate", 0.003);
  options.suggest("epochs", 200.0);
}

}  // namespace

Options chooseInputs(Options options, const Task& task) {
  options.suggest("layer", task.kind() == Kind::Graph ? "gin" : "gcn");
  const bool hasOwn = task.graph().featureWidth > 0 || !inputColumns(task, options).empty();
  const bool knowsNodes = !task.split().isInductive() && !task.isStructural();
  const char* otherwise = knowsNodes ? "degree-identity" : "degree";
  options.suggest("features", hasOwn && !task.isStructural() ? "given" : otherwise);
  if (options.is("layer", "lookup")) options.suggest("features", "identity");
  return options;
}

Options chooseRemaining(Options options, const Task& task, bool inputIsBag) {
  withholdUnless(task.kind() == Kind::Graph, options, "batchSize", "graph");
  withholdUnless(task.kind() == Kind::Link, options, "redraw", "link");
  options.suggest("optimiser", "adam");
  if (task.kind() == Kind::Node) chooseForNodes(options, task, inputIsBag);
  if (levelOf(task.kind()) == Level::Edge) chooseForEdges(options, task);
  if (task.kind() == Kind::Graph) chooseForGraphs(options, task);

  options.suggest("attentionHeads", static_cast<double>(std::gcd(options.integer("dimension"), 8)));
  const Column* types = task.graph().find(Level::Edge, Column::Role::Type);
  if (types && (task.predicts(*types) || types->isNumeric())) types = nullptr;
  if (types) options.suggest("edgeType", types->name.c_str());
  if (options.given("edgeType")) types = task.graph().find(Level::Edge, options.text("edgeType"));
  constexpr int kMostOwnMatrices = 8;
  options.suggest(
      "bases",
      countEdgeTypes(task.graph(), types, options.flag("followDirection")) > kMostOwnMatrices ? 4.0 : 0.0);
  if (options.is("layer", "lookup")) {
    options.suggest("layers", 1.0);
    options.suggest("skip", false);
    options.suggest("normalisation", "none");
    options.suggest("inputDropout", 0.0);
  }
  return options;
}

}  // namespace triplelab::gnn
