#include "gnn/defaults.h"

#include <cmath>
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

// To two significant digits, so that a default reads well.
double tidy(double value) {
  const double unit = std::pow(10, 1 - std::floor(std::log10(value)));
  return std::round(value * unit) / unit;
}

bool classifies(const Task& task) { return std::ranges::any_of(task.targets(), &Target::classifies); }
int examplesIn(const Task& task, Part part) { return countOf(task.split()[part].examples); }

// Whether, among the training nodes, an edge joins equal classes hardly more often than chance would.
bool neighboursDiffer(const Task& task) {
  constexpr double kFewestEdges = 20;
  const Target& target = task.targets()[0];
  if (task.kind() != Kind::Node || !target.classifies()) return false;
  std::vector<float> labels(task.graph().nodes.size(), NAN);
  for (const int node : task.split()[Part::Train].examples) labels[node] = target.labels[node];
  std::vector<double> ends(target.classes.size());
  double edges = 0;
  double alike = 0;
  for (const auto& [source, other] : task.graph().edges) {
    if (source == other || std::isnan(labels[source] + labels[other])) continue;
    ++edges;
    alike += labels[source] == labels[other] ? 1 : 0;
    for (const Id end : {source, other}) ++ends[static_cast<size_t>(labels[end])];
  }
  if (edges < kFewestEdges) return false;
  const double chance = std::inner_product(ends.begin(), ends.end(), ends.begin(), 0.0) / (4 * edges * edges);
  return alike / edges - chance < 0.3 * (1 - chance);
}

// A bag of words has far more inputs than there are labels, so it needs heavy dropout and few weights. Other
// inputs are few, and a node's own may matter more than its neighbours'.
void chooseForNodes(Options& options, const Task& task, bool inputIsBag) {
  const bool smooths = inputIsBag && !neighboursDiffer(task);
  options.suggest("head", smooths ? "none" : "linear");
  options.suggest("skip", !smooths);
  options.suggest("epochs", 300.0);
  if (InputParts(options).identity) options.suggest("weightDecay", 5e-4);
  if (inputIsBag) {
    options.suggest("inputDropout", 0.6);
    options.suggest("messageDropout", options.is("layer", "gat") ? 0.6 : 0.3);
  }
  if (!classifies(task)) {
    options.suggest("rateDecay", 0.99);
    return;
  }
  options.suggest("dropout", inputIsBag ? 0.6 : 0.5);
  if (!InputParts(options).identity)
    options.suggest("weightDecay", tidy(std::clamp(0.1 / examplesIn(task, Part::Train), 5e-5, 5e-4)));
}

void chooseForEdges(Options& options, const Task& task, bool inputIsBag) {
  // A dot product can neither direct an edge nor make up for inputs that only tell hubs from leaves.
  const char* linkHead = options.is("features", "given") && !task.graph().directed ? "dot" : "bilinear";
  options.suggest("head", task.kind() == Kind::Link ? linkHead : "concat");
  options.suggest("skip", true);
  options.suggest("epochs", 300.0);
  if (InputParts(options).identity) {
    // With a vector for each node, links are easily learned by heart.
    options.suggest("weightDecay", task.kind() == Kind::Link ? 2e-3 : 5e-4);
    options.suggest("dropout", task.kind() == Kind::Link ? 0.5 : 0.0);
  }
  if (!inputIsBag) return;
  options.suggest("inputDropout", 0.5);
  options.suggest("dropout", 0.3);
}

void chooseForGraphs(Options& options, const Task& task) {
  options.suggest("layers", 3.0);
  options.suggest("select", "loss");
  options.suggest("learningRate", classifies(task) ? 0.003 : 0.0015);
  options.suggest("epochs",
                  tidy(std::clamp((classifies(task) ? 4e6 : 2e6) / task.graph().nodes.size(), 30.0, 200.0)));
  options.suggest("head", classifies(task) ? "sum" : "mean");
  options.suggest("normalisation", classifies(task) ? "batch" : "none");
  if (classifies(task)) return;
  // Small batches generalise better, and an average over some epochs takes out their jitter.
  options.suggest("batchSize", 16.0);
  const double steps = 5.0 * examplesIn(task, Part::Train) / options.number("batchSize");
  options.suggest("averaging", 1 - tidy(1 / std::clamp(steps, 10.0, 1000.0)));
  options.suggest("weightDecay", tidy(std::min(1.0 / examplesIn(task, Part::Train), 1e-3)));
}

}  // namespace

Options chooseInputs(Options options, const Task& task) {
  const char* usualLayer = neighboursDiffer(task) ? "sage" : "gcn";
  options.suggest("layer", task.kind() == Kind::Graph ? "gin" : usualLayer);
  // A few columns may say little, so the structure stands beside them.
  constexpr int kManyInputs = 16;
  const int own = task.isStructural() ? 0 : task.graph().featureWidth + countOf(inputColumns(task, options));
  const bool knowsNodes = !task.split().isInductive() && !task.isStructural();
  const char* few = knowsNodes ? "all" : "given-degree";
  const char* none = knowsNodes ? "degree-identity" : "degree";
  options.suggest("features", own == 0 && !options.given("ignore") ? none : few);
  // An atom's columns say enough, and adding its degree again did harm.
  if (own >= kManyInputs || (own > 1 && task.kind() == Kind::Graph)) options.suggest("features", "given");
  if (options.is("layer", "lookup")) options.suggest("features", "identity");
  withholdUnless(task.kind() == Kind::Graph, options, "graphSize", "graph");
  options.suggest("graphSize", task.kind() == Kind::Graph && !classifies(task));
  return options;
}

Options chooseRemaining(Options options, const Task& task, bool inputIsBag) {
  withholdUnless(task.kind() == Kind::Graph, options, "batchSize", "graph");
  withholdUnless(task.kind() == Kind::Link, options, "redraw", "link");
  options.suggest("optimiser", "adam");
  // GIN's sums grow with the degree.
  if (options.is("layer", "gin")) options.suggest("normalisation", "layer");
  // The accuracy of a few examples moves in steps too coarse to choose an epoch by.
  constexpr int kFewExamples = 100;
  if (task.kind() == Kind::Node && examplesIn(task, Part::Valid) < kFewExamples)
    options.suggest("select", "loss");
  if (task.kind() == Kind::Node) chooseForNodes(options, task, inputIsBag);
  if (levelOf(task.kind()) == Level::Edge) chooseForEdges(options, task, inputIsBag);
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
