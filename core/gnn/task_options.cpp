#include "gnn/task_options.h"

#include "base/error.h"

namespace triplelab::gnn {
namespace {

constexpr const char* kLabelledTasks = "node edge graph";
constexpr const char* kDrawnSplits = "random k-fold";

constexpr std::array kTaskSpecs{
    OptionSpec::choice("task", "node edge link graph",
                       "Predict the labels of nodes, of edges or of graphs, or predict hidden edges.")
        .adapts(),
    OptionSpec::text("target", "",
                     "The columns to predict, separated by commas. Or clustering or pagerank for nodes, or "
                     "isomorphism for pairs of graphs.")
        .adapts()
        .onlyWith("task", kLabelledTasks),
    OptionSpec::choice("objective", "auto classes sign regression",
                       "Predict a value as a class, as above zero or not, or as a number. Auto goes by the "
                       "training labels.")
        .onlyWith("task", kLabelledTasks),
    OptionSpec::text("positive", "", "Which of two classes is the positive one.")
        .adapts()
        .onlyWith("task", kLabelledTasks),
    OptionSpec::choice("split", "random fixed k-fold",
                       "Draw the parts, take the data's own, or test on one fold.")
        .adapts(),
    OptionSpec::choice("setting", "transductive inductive",
                       "Show the whole graph and split the labels, or also cut the edges between the parts.")
        .adapts(),
    OptionSpec::flag("stratified", false, "Give each part its share of every label.")
        .onlyWith("split", kDrawnSplits),
    OptionSpec::number("valid", 0, 0.9, 0.1, "Share of the examples held out for validation.").adapts(),
    OptionSpec::number("test", 0, 0.9, 0.1, "Share held out for testing.")
        .adapts()
        .onlyWith("split", "random"),
    OptionSpec::number("supervision", 0.001, 0.9, 0.2,
                       "Share of the edges that training predicts and does not see.")
        .onlyWith("task", "link"),
    OptionSpec::integer("folds", 2, 1000, 10, "The number of folds.").onlyWith("split", "k-fold"),
    OptionSpec::integer("fold", 1, 1000, 1, "The fold to test on.").onlyWith("split", "k-fold"),
    OptionSpec::integer("splitSeed", 0, UINT32_MAX, 1, "Seed of the split and of its negative edges.")
        .adapts(),
    OptionSpec::flag(
        "leak", false,
        "For teaching: train on the held-out labels too, or show the hidden edges. Marks every result."),
};

std::vector<std::string> namesAt(const AttributedGraph& graph, Level level,
                                 std::optional<Column::Role> role = {}) {
  std::vector<std::string> names;
  for (const Column& column : graph.columns) {
    if (column.level == level && (role ? column.role == *role : column.role != Column::Role::Split))
      names.push_back(column.name);
  }
  return names;
}

std::string quoteSome(std::vector<std::string> names) {
  constexpr size_t kMostListed = 12;
  for (std::string& name : names) name = quote(name);
  if (names.size() > kMostListed) {
    names[kMostListed - 1] = concat(names.size() - kMostListed + 1, " more");
    names.resize(kMostListed);
  }
  return listAlternatives(names);
}

// The level of the named target, or else the highest that has labels.
const char* usualKind(const AttributedGraph& graph, const std::string& target) {
  for (const Level level : {Level::Graph, Level::Node, Level::Edge}) {
    const std::vector<std::string> names = columnNames(graph, level, target);
    if (!names.empty() && graph.find(level, names.front())) return nameOf(level);
    const auto role = level == Level::Graph ? std::nullopt : std::optional(Column::Role::Label);
    if (names.empty() && !namesAt(graph, level, role).empty()) return nameOf(level);
  }
  if (target.empty()) return "link";
  if (target == kClustering || target == kPageRank) return "node";
  return graph.isSet() || target == kIsomorphism ? "graph" : "node";
}

void chooseTarget(Options& options, const AttributedGraph& graph, Level level) {
  if (!options.text("target").empty()) return;
  std::vector<std::string> names = namesAt(graph, level, Column::Role::Label);
  const std::vector<std::string> all = namesAt(graph, level);
  if (names.empty() && all.size() == 1) names = all;
  if (names.empty()) {
    constexpr std::array kComputed{" Without labels, try clustering or pagerank.",
                                   " Without labels, try the task \"link\".",
                                   " Without labels, try isomorphism."};
    if (!all.empty())
      fail(ErrorCode::InvalidOption, "Option \"target\" must say which column to predict: ", quoteSome(all),
           ".");
    fail(ErrorCode::InvalidOption, "Option \"target\" has nothing to name, since the ", nameOf(level),
         "s have no columns.", kComputed[static_cast<size_t>(level)]);
  }
  std::string list;
  for (const std::string& name : names) list += concat(list.empty() ? "" : ",", name);
  options.set("target", list);
}

void chooseSplit(Options& options, const AttributedGraph& graph, Kind kind) {
  const bool asksForDraw = options.given("test") || options.flag("stratified") || options.given("valid");
  const bool hasOwn = graph.find(levelOf(kind), Column::Role::Split) && !options.is("target", kIsomorphism);
  if (hasOwn && !asksForDraw) options.suggest("split", "fixed");
  if (options.given("folds") || options.given("fold")) options.suggest("split", "k-fold");
  const bool fixed = options.is("split", "fixed");
  if (fixed && !hasOwn) {
    fail(ErrorCode::InvalidOption, "Option \"split\" cannot be fixed: the ", nameOf(levelOf(kind)),
         "s come without a split.");
  }
  if (kind == Kind::Graph || (graph.isSet() && !fixed)) options.suggest("setting", "inductive");
  const bool inductive = options.is("setting", "inductive");
  if (kind == Kind::Graph && !inductive)
    fail(ErrorCode::InvalidOption, "A graph task is always inductive: its test graphs are unseen.");
  if (inductive && fixed && levelOf(kind) == Level::Edge)
    fail(ErrorCode::InvalidOption, "A fixed split of the edges cannot be inductive, which splits the nodes.");
  const bool splitsLabels = kind == Kind::Graph || !inductive || (kind == Kind::Node && !graph.isSet());
  if (options.flag("stratified") && (kind == Kind::Link || !splitsLabels))
    fail(ErrorCode::InvalidOption, "Option \"stratified\" cannot apply: ",
         kind == Kind::Link ? "hidden edges have no labels."
                            : "this inductive split deals out whole graphs or stretches of nodes.");
}

void chooseShares(Options& options, const AttributedGraph& graph, Kind kind) {
  constexpr int kFewExamples = 100;
  const bool inductive = options.is("setting", "inductive");
  const bool wide =
      kind == Kind::Node || (inductive && kind != Kind::Graph) || graph.count(levelOf(kind)) < kFewExamples;
  options.suggest("valid", wide ? 0.2 : 0.1);
  options.suggest("test", wide ? 0.2 : 0.1);
  if (options.is("split", "k-fold") && options.integer("fold") > options.integer("folds"))
    fail(ErrorCode::InvalidOption, "Option \"fold\" must be at most the number of folds, ",
         options.integer("folds"), ".");
}

}  // namespace

std::span<const OptionSpec> taskOptions() { return kTaskSpecs; }

std::vector<std::string> columnNames(const AttributedGraph& graph, Level level, const std::string& list) {
  if (graph.find(level, list)) return {list};
  std::vector<std::string> names;
  for (size_t start = list.find_first_not_of(", "); start != std::string::npos;) {
    const size_t end = std::min(list.find(',', start), list.size());
    names.push_back(list.substr(start, list.find_last_not_of(' ', end - 1) + 1 - start));
    start = list.find_first_not_of(", ", end);
  }
  return names;
}

const Column& columnNamed(const AttributedGraph& graph, Level level, std::string_view name) {
  if (const Column* column = graph.find(level, name)) return *column;
  const std::vector<std::string> names = namesAt(graph, level);
  const NearestName nearest = nearestName(name, names);
  std::string hint = names.empty() ? "" : concat(" Choose ", quoteSome(names), ".");
  if (nearest.isClose) hint = concat(" Did you mean ", quote(nearest.name), "?");
  fail(ErrorCode::InvalidOption, "The ", nameOf(level), "s have no column ", quote(name), ".", hint);
}

Options settleTask(Options options, const AttributedGraph& graph) {
  options.suggest("task", usualKind(graph, options.text("target")));
  const auto kind = options.choice<Kind>("task");
  if (kind == Kind::Graph && !graph.isSet())
    fail(ErrorCode::InvalidOption, "A graph task needs a set of graphs, and this is a single one.");
  if (kind != Kind::Link) chooseTarget(options, graph, levelOf(kind));
  chooseSplit(options, graph, kind);
  chooseShares(options, graph, kind);
  options.requireAllApply();
  return options;
}

}  // namespace triplelab::gnn
