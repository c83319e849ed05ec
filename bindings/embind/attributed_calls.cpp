#include <array>
#include <cmath>

#include "gnn_values.h"
#include "graph/attributed/generators.h"
#include "graph/attributed/isomorphism.h"
#include "graph/attributed/structure.h"

namespace triplelab::js {
namespace {

template <class Enum>
Enum oneOf(const val& name, std::span<const char* const> names, const char* what) {
  const std::string text = textOf(name, what);
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) fail(ErrorCode::InvalidData, quote(text), " cannot be ", what, ".");
  return static_cast<Enum>(found - names.begin());
}

// A call into JavaScript would leak this one's memory if it threw.
template <class T>
std::vector<T> arrayOf(const val& given, const char* what) {
  const char* type = std::is_same_v<T, float> ? "Float32Array" : "Int32Array";
  if (!given.instanceof(val::global(type)))
    fail(ErrorCode::InvalidData, "Expected a ", type, " as ", what, ".");
  return numbersOf<T>(given);
}

val objectOf(const val& given, const char* what) {
  if (!isGiven(given)) fail(ErrorCode::InvalidData, "Expected an object as ", what, ".");
  return given;
}

void declare(Vocabulary& vocabulary, const val& labels, const char* what) {
  for (const std::string& label : labelsOf(labels, what)) {
    const int before = vocabulary.size();
    if (vocabulary.add(label) < before)
      fail(ErrorCode::InvalidData, "The label ", quote(label), " is twice among ", what, ".");
  }
}

void readFeatures(const val& given, AttributedGraph& graph) {
  const val width = given["width"];
  graph.featureWidth =
      width.isNumber() ? static_cast<int>(std::fmin(std::fmax(width.as<double>(), -1), 2e9)) : -1;
  if (graph.featureWidth == 0) return;
  graph.features.starts = arrayOf<int>(given["starts"], "the features' starts");
  const std::vector<int> columns = arrayOf<int>(given["columns"], "the features' columns");
  const std::vector<float> values = arrayOf<float>(given["values"], "the features' values");
  if (columns.size() != values.size())
    fail(ErrorCode::InvalidData, "The features need a value for each column.");
  graph.features.items.reserve(values.size());
  for (size_t i = 0; i < values.size(); ++i) graph.features.items.push_back({columns[i], values[i]});
}

val createAttributed(const val& request) {
  const val data = objectOf(request["data"], "the data");
  auto graph = std::make_shared<AttributedGraph>();
  declare(graph->nodes, data["nodes"], "the nodes");
  if (const val graphs = data["graphs"]; isGiven(graphs)) {
    declare(graph->graphs, graphs["labels"], "the graphs");
    for (const int size : arrayOf<int>(graphs["sizes"], "the graphs' sizes"))
      graph->graphStarts.push_back(
          static_cast<int>(std::clamp<int64_t>(int64_t{graph->graphStarts.back()} + size, -1, INT32_MAX)));
  }
  const std::vector<int> sources = arrayOf<int>(data["sources"], "the sources");
  const std::vector<int> targets = arrayOf<int>(data["targets"], "the targets");
  if (sources.size() != targets.size())
    fail(ErrorCode::InvalidData, "The edges need a target for each source.");
  graph->edges.reserve(sources.size());
  for (size_t i = 0; i < sources.size(); ++i) graph->edges.push_back({sources[i], targets[i]});
  for (const val& item : itemsOf(data["columns"], "the columns")) {
    const val column = objectOf(item, "a column");
    graph->columns.push_back({oneOf<Level>(column["level"], kLevelNames, "a column's level"),
                              textOf(column["name"], "a column's name"),
                              oneOf<Column::Role>(column["role"], Column::kRoleNames, "a column's role"),
                              arrayOf<float>(column["values"], "a column's values"),
                              labelsOf(column["categories"], "a column's categories")});
  }
  if (isGiven(data["features"])) readFeatures(data["features"], *graph);
  if (const val report = request["report"]; isGiven(report))
    graph->report = {report["rowsRead"].as<int>(), report["rowsRepeated"].as<int>(),
                     labelsOf(report["notes"], "the notes")};
  graph->settle(isGiven(data["directed"]) ? std::optional(data["directed"].isTrue()) : std::nullopt);
  return answer(describeAttributed(graph));
}

val generate(const val& request) {
  return answer(describeAttributed(
      std::make_shared<AttributedGraph>(generateGraph(optionsOf(request["options"], generatorOptions())))));
}

template <class Item, class Number>
val member(std::span<const Item> items, Number Item::* field) {
  std::vector<Number> numbers;
  numbers.reserve(items.size());
  for (const Item& item : items) numbers.push_back(item.*field);
  return typedArray<Number>(numbers);
}

// What describeAttributed() leaves out.
val attributedNumbers(const val& request) {
  const AttributedGraph& graph = *AttributedGraphs::get(request["graph"]);
  const std::span<const FeatureValue> features = graph.features.items;
  return answer(record(
      {{"sources", member<Edge>(graph.edges, &Edge::source)},
       {"targets", member<Edge>(graph.edges, &Edge::target)},
       {"values", list(graph.columns, [](const Column& column) { return typedArray<float>(column.values); })},
       {"features", graph.featureWidth == 0
                        ? val::undefined()
                        : record({{"width", graph.featureWidth},
                                  {"starts", typedArray<int>(graph.features.starts)},
                                  {"columns", member(features, &FeatureValue::column)},
                                  {"values", member(features, &FeatureValue::value)}})}}));
}

val structure(const val& request) {
  const AttributedGraph& graph = *AttributedGraphs::get(request["graph"]);
  std::vector<int> graphOf;
  for (int i = 0; i < graph.graphCount(); ++i) graphOf.resize(graph.nodesOf(i).end, i);
  return answer(
      record({{"clustering", typedArray<float>(clusteringCoefficients(graph.nodes.size(), graph.edges))},
              {"pageRank", typedArray<double>(pageRanks(graphOf, graph.edges, graph.directed))}}));
}

val isomorphic(const val& request) {
  const AttributedGraph& graph = *AttributedGraphs::get(request["graph"]);
  const Ragged<Id> neighbours = neighboursOf(graph.nodes.size(), graph.edges);
  const auto named = [&](const char* key) {
    return plainGraphOf(graph, neighbours, graph.graphs.idOf(textOf(request[key], "a graph's label")));
  };
  return answer(toJs(areIsomorphic(named("first"), named("second"))));
}

}  // namespace

std::span<const Call> attributedCalls() {
  static constexpr std::array kCalls{Call{"createAttributed", createAttributed}, Call{"generate", generate},
                                     Call{"attributedNumbers", attributedNumbers},
                                     Call{"structure", structure}, Call{"isomorphic", isomorphic}};
  return kCalls;
}

}  // namespace triplelab::js
