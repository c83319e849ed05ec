#include "gnn/settings.h"

#include <cmath>

#include "base/error.h"

namespace triplelab::gnn {
namespace {

using Spec = OptionSpec;

constexpr const char* kMessageLayers = "gcn sage gat gin rgcn";
constexpr const char* kStackedLayers = "gcn sage gat gin rgcn mlp";

constexpr std::array kNetworkSpecs{
    Spec::choice("layer", "gcn sage gat gin rgcn mlp lookup",
                 "How a node hears its neighbours. The last two are baselines that do not.")
        .adapts(),
    Spec::integer("layers", 1, 64, 2, "Layers in the stack.").adapts().onlyWith("layer", kStackedLayers),
    Spec::integer("dimension", 1, 1024, 64, "Numbers in a node's vector.").adapts(),
    Spec::integer("attentionHeads", 1, 64, 8, "Attention heads, which share the dimension.")
        .adapts()
        .onlyWith("layer", "gat"),
    Spec::integer("bases", 0, 64, 0, "Matrices that the edge types mix; 0 gives each type its own.")
        .adapts()
        .onlyWith("layer", "rgcn"),
    Spec::text("edgeType", "", "The edge column with the types.").adapts().onlyWith("layer", "rgcn"),
    Spec::flag("followDirection", false, "In a directed graph, pass messages only along the edges.")
        .onlyWith("layer", kMessageLayers),
    Spec::choice("normalisation", "none layer batch",
                 "Standardise each node's vector, or each coordinate over the batch.")
        .adapts()
        .onlyWith("layer", kStackedLayers),
    Spec::flag("skip", false, "Add each layer's input to its output.")
        .adapts()
        .onlyWith("layer", kStackedLayers),
    Spec::choice(
        "head", "linear none concat dot bilinear mean max sum diffpool",
        "From vectors to a prediction: the first two for nodes, the next three for edges, and the rest "
        "pool a graph.")
        .adapts(),
    Spec::integer("clusters", 1, 64, 4, "Clusters that a graph is pooled into.").onlyWith("head", "diffpool"),
    Spec::choice("features", "given degree identity constant given-degree degree-identity all",
                 "A node's input: its columns, its degree, a vector of its own, the number 1, or several of "
                 "the first three.")
        .adapts()
        .onlyWith("layer", kStackedLayers),
    Spec::flag(
        "graphSize", false,
        "Add the logarithm of its graph's size to a node's input, since a mean over the nodes loses it.")
        .adapts(),
    Spec::text("ignore", "", "Node columns to leave out of the input, separated by commas.")
        .onlyWith("features", "given given-degree all"),

    Spec::number("dropout", 0, 0.95, 0, "Share of a hidden vector that training zeroes.").adapts(),
    Spec::number("inputDropout", 0, 0.95, 0, "The same for the input.")
        .adapts()
        .onlyWith("layer", kStackedLayers),
    Spec::number("messageDropout", 0, 0.95, 0, "The same for messages, or their attention weights.")
        .adapts()
        .onlyWith("layer", kMessageLayers),
    Spec::choice("optimiser", "adagrad adam sgd", "How gradients, averaged over the batch, become updates.")
        .adapts(),
    Spec::number("learningRate", 0, 1e30, 0.01, "Size of an update.").adapts(),
    Spec::number("rateDecay", 0, 1, 1, "What each epoch multiplies the learning rate by.").adapts(),
    Spec::number("weightDecay", 0, 10, 0, "Adds this times each weight to its gradient.").adapts(),
    Spec::number("averaging", 0, 0.9999, 0,
                 "Predict with a running average of the weights, which keeps this share at each step.")
        .adapts(),
    Spec::integer("batchSize", 1, 1'000'000, 32, "Graphs in a step. Other tasks take all examples at once.")
        .adapts(),
    Spec::flag("redraw", true,
               "Choose a link task's supervision edges afresh each epoch, among the training edges."),
    Spec::integer("epochs", 0, 1'000'000, 200, "The most passes over the training examples.").adapts(),
    Spec::integer("validateEvery", 0, 1'000'000, 1,
                  "Epochs between checks on the validation part; 0 for none."),
    Spec::choice("select", "metric loss",
                 "What picks the best epoch: the validation accuracy, AUC or RMSE, or the validation loss.")
        .adapts(),
    Spec::integer("patience", 0, 1'000'000, 100,
                  "Stop after this many checks without a new best; 0 never stops.")
        .adapts(),
    Spec::integer("seed", 0, UINT32_MAX, 1, "Seed of the starting weights, the batches and dropout."),
};

void requireFittingHead(HeadKind head, const Options& options, const Task& task) {
  const Level level = levelOf(task.kind());
  const Level serves = head <= HeadKind::None ? Level::Node : Level::Edge;
  if ((head >= HeadKind::Mean ? Level::Graph : serves) != level) {
    constexpr std::array kHeads{"linear or none", "concat, dot or bilinear", "mean, max, sum or diffpool"};
    fail(ErrorCode::InvalidOption, "Option \"head\" must be ", kHeads[static_cast<size_t>(level)], " for ",
         nameOf(level), "s, not ", options.text("head"), ".");
  }
  const std::span<const Target> targets = task.targets();
  if (head == HeadKind::Dot && (targets.size() > 1 || targets[0].outputs() > 2)) {
    fail(ErrorCode::InvalidOption,
         "A dot product gives one number, which serves two classes or one numeric target. Use the concat or "
         "bilinear head.");
  }
}

const Column* typesOf(const Options& options, const Task& task) {
  if (!options.is("layer", "rgcn") || options.text("edgeType").empty()) return nullptr;
  const Column& column = columnNamed(task.graph(), Level::Edge, options.text("edgeType"));
  if (task.predicts(column))
    fail(ErrorCode::InvalidOption, "The edge types cannot be the target ", quote(column.name),
         ", which they would give away.");
  if (column.isNumeric())
    fail(ErrorCode::InvalidOption, "Edge types must be categories, but ", quote(column.name),
         " holds numbers.");
  return &column;
}

}  // namespace

std::span<const OptionSpec> networkOptions() { return kNetworkSpecs; }

InputParts::InputParts(const Options& options) {
  const auto has = [&](std::string_view part) {
    return options.is("features", "all") || options.text("features").find(part) != std::string::npos;
  };
  given = has("given");
  degree = has("degree");
  identity = has("identity");
}

Settings::Settings(const Options& options, const Task& task)
    : seed(static_cast<uint64_t>(options.number("seed"))),
      layers{.kind = options.choice<LayerKind>("layer"),
             .layers = options.integer("layers"),
             .dimension = options.integer("dimension"),
             .attentionHeads = options.integer("attentionHeads"),
             .bases = options.applies("bases") ? options.integer("bases") : 0,
             .normalisation = options.choice<Normalisation>("normalisation"),
             .skip = options.flag("skip"),
             .dropout = options.real("dropout"),
             .inputDropout = options.real("inputDropout"),
             .messageDropout = options.applies("messageDropout") ? options.real("messageDropout") : 0},
      head(options.choice<HeadKind>("head")),
      clusters(options.integer("clusters")),
      edgeTypes(typesOf(options, task)),
      followsDirection(options.flag("followDirection") && task.graph().directed),
      optimiser(options.choice<Optimiser::Kind>("optimiser")),
      learningRate(options.real("learningRate")),
      rateDecay(options.number("rateDecay")),
      weightDecay(options.real("weightDecay")),
      averaging(options.real("averaging")),
      batchSize(task.kind() == Kind::Graph ? options.integer("batchSize") : INT32_MAX),
      redraw(options.flag("redraw")),
      epochs(options.integer("epochs")),
      validateEvery(options.integer("validateEvery")),
      selectsByLoss(options.is("select", "loss")),
      patience(options.integer("patience")) {
  options.requireAllApply();
  requireFittingHead(head, options, task);
  if (layers.kind == LayerKind::Rgcn)
    layers.edgeTypes = countEdgeTypes(task.graph(), edgeTypes, followsDirection);
  if (layers.kind == LayerKind::Gat && layers.dimension % layers.attentionHeads != 0) {
    fail(ErrorCode::InvalidOption, "The ", layers.attentionHeads,
         " attention heads cannot share a dimension of ", layers.dimension, " evenly.");
  }
  if (InputParts(options).identity && task.split().isInductive()) {
    fail(ErrorCode::InvalidOption,
         layers.kind == LayerKind::Lookup ? "A lookup table has" : "Identity features have",
         " no vector for a new node, so an inductive split is out of reach.");
  }
}

int countEdgeTypes(const AttributedGraph& graph, const Column* types, bool followsDirection) {
  // Edges that lack a type are one more.
  const int count =
      types ? countOf(types->categories) +
                  (std::ranges::any_of(types->values, [](float type) { return std::isnan(type); }) ? 1 : 0)
            : 1;
  return graph.directed && !followsDirection ? 2 * count : count;
}

}  // namespace triplelab::gnn
