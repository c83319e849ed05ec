#include "gnn/split.h"

#include <cmath>
#include <numeric>

#include "base/error.h"

namespace triplelab::gnn {
namespace {

constexpr std::array kStageNames{"training", "validation", "testing"};
const char* stageName(Part part) { return kStageNames.at(static_cast<size_t>(part)); }

void extend(std::vector<int>& list, std::span<const int> more) {
  list.insert(list.end(), more.begin(), more.end());
}

std::vector<int> everyEdge(const AttributedGraph& graph) {
  std::vector<int> edges(graph.edges.size());
  std::iota(edges.begin(), edges.end(), 0);
  return edges;
}

// Breadth first from random nodes, so that a run of this order keeps many of its edges.
std::vector<int> orderByNearness(const AttributedGraph& graph, Random random) {
  const Ragged<Id> neighbours = neighboursOf(graph.nodes.size(), graph.edges);
  std::vector<bool> seen(graph.nodes.size());
  std::vector<int> order;
  const auto visit = [&](Id node) {
    if (!seen[node]) order.push_back(node);
    seen[node] = true;
  };
  size_t next = 0;
  for (const Id start : random.permutation(graph.nodes.size())) {
    for (visit(start); next < order.size(); ++next) std::ranges::for_each(neighbours[order[next]], visit);
  }
  return order;
}

}  // namespace

std::vector<Edge> edgesAt(const AttributedGraph& graph, std::span<const int> positions) {
  std::vector<Edge> edges;
  edges.reserve(positions.size());
  for (const int position : positions) edges.push_back(graph.edges[position]);
  return edges;
}

Split::Split(const AttributedGraph& graph, const Options& options, std::span<const float> labels,
             int graphsTogether)
    : graph_(graph),
      options_(options),
      leaks_(options.flag("leak")),
      seed_(static_cast<uint64_t>(options.number("splitSeed"))) {
  const auto kind = options.choice<Kind>("task");
  if (kind == Kind::Graph) {
    splitGraphs(labels, graphsTogether);
  } else if (kind == Kind::Node) {
    splitNodes(labels);
  } else {
    splitEdges(labels);
  }
  if (stages_[Part::Train].examples.empty())
    fail(ErrorCode::InvalidData, "The training part of this split has no ", nameOf(levelOf(kind)),
         " to predict.");
  if (kind == Kind::Link) {
    splitLinks();
    return;
  }
  showEdges();
  for (const Part part : {Part::Valid, Part::Test}) {
    if (leaks_) extend(stages_[Part::Train].examples, stages_[part].examples);
  }
}

std::span<const float> Split::statedParts(Level level) const {
  const Column* column = graph_.find(level, Column::Role::Split);
  return column ? column->values : std::span<const float>();
}

void Split::splitGraphs(std::span<const float> labels, int together) {
  std::vector<float> lasts;
  for (size_t i = 0; i < labels.size(); i += together) lasts.push_back(labels[i + together - 1]);
  const std::vector<Part> parts = Dealer(options_, "labelled graphs").deal(lasts, statedParts(Level::Graph));
  for (int graph = 0; graph < graph_.graphCount(); ++graph) {
    const Part part = parts[graph / together];
    nodeParts_.resize(graph_.nodesOf(graph).end, part);
    if (part != kNoPart) stages_[part].examples.push_back(graph);
  }
}

// By whole graphs if there are several, and else into connected stretches.
void Split::partitionNodes() {
  if (!graph_.isSet()) {
    nodeParts_ = Dealer(options_, "nodes").cut(orderByNearness(graph_, Random(seed_, Stream::Split)));
    return;
  }
  const std::vector<Part> parts = Dealer(options_, "graphs").deal(std::vector<float>(graph_.graphCount()));
  for (int graph = 0; graph < graph_.graphCount(); ++graph)
    nodeParts_.resize(graph_.nodesOf(graph).end, parts[graph]);
}

void Split::splitNodes(std::span<const float> labels) {
  const bool inductive = options_.is("setting", "inductive");
  if (inductive && graph_.isSet() && !options_.is("split", "fixed")) partitionNodes();
  std::vector<Part> parts =
      isInductive() ? nodeParts_ : Dealer(options_, "labelled nodes").deal(labels, statedParts(Level::Node));
  for (Id node = 0; node < countOf(parts); ++node) {
    if (parts[node] != kNoPart && !std::isnan(labels[node])) stages_[parts[node]].examples.push_back(node);
  }
  if (!inductive) return;
  // A node in no part belongs to the training graph, unless it is a held-out node that lacks its label.
  const std::span<const float> stated =
      options_.is("split", "fixed") ? statedParts(Level::Node) : std::span<const float>();
  for (Id node = 0; node < countOf(parts); ++node) {
    if (parts[node] == kNoPart && (stated.empty() || !(stated[node] > 0))) parts[node] = Part::Train;
  }
  nodeParts_ = std::move(parts);
}

// The part of each edge's two nodes, if they share one.
std::vector<Part> Split::partsByNodes() {
  partitionNodes();
  std::vector<Part> parts;
  parts.reserve(graph_.edges.size());
  for (const auto& [source, target] : graph_.edges)
    parts.push_back(nodeParts_[source] == nodeParts_[target] ? nodeParts_[source] : kNoPart);
  return parts;
}

// All edges between two nodes go together, so that none gives another away.
std::vector<Part> Split::partsByPairs(std::span<const float> labels) const {
  const Ragged<int> pairs = groupByPair(graph_.edges);
  const std::span<const float> stated = statedParts(Level::Edge);
  std::vector<float> pairLabels(pairs.size(), NAN);
  std::vector<float> pairsStated(pairs.size(), NAN);
  for (int pair = 0; pair < pairs.size(); ++pair) {
    for (const int edge : pairs[pair]) {
      pairLabels[pair] = std::fmax(pairLabels[pair], labels[edge]);
      // Of a pair that the data puts in two parts, the later part stands.
      if (!stated.empty()) pairsStated[pair] = std::fmax(pairsStated[pair], stated[edge]);
    }
  }
  const std::vector<Part> ofPairs = Dealer(options_, options_.is("task", "link") ? "edges" : "labelled edges")
                                        .deal(pairLabels, pairsStated);
  std::vector<Part> parts(graph_.edges.size());
  for (int pair = 0; pair < pairs.size(); ++pair) {
    for (const int edge : pairs[pair]) parts[edge] = ofPairs[pair];
  }
  return parts;
}

void Split::splitEdges(std::span<const float> labels) {
  std::vector<Part> parts;
  if (options_.is("setting", "inductive")) {
    parts = partsByNodes();
  } else if (options_.is("task", "edge") && options_.is("split", "fixed")) {
    // Labels are never shown, so each edge can keep the part that the data gives it.
    parts = Dealer(options_, "labelled edges").deal(labels, statedParts(Level::Edge));
  } else {
    parts = partsByPairs(labels);
  }
  for (int edge = 0; edge < countOf(parts); ++edge) {
    if (parts[edge] != kNoPart && !std::isnan(labels[edge])) stages_[parts[edge]].examples.push_back(edge);
  }
}

void Split::showEdges() {
  for (int edge = 0; edge < countOf(graph_.edges); ++edge) {
    for (const Part part : kTrueParts) {
      if (shows(graph_.edges[edge].source, part) && shows(graph_.edges[edge].target, part))
        stages_[part].messageEdges.push_back(edge);
    }
  }
  const int cut = countOf(graph_.edges) - countOf(finalEdges());
  if (cut > 0 && !graph_.isSet())
    notes_.push_back(concat("The split cuts ", cut, " of the ", graph_.edges.size(), " edges."));
}

// Hides the edges of this many pairs of nodes, as the ones to predict.
Stage Split::hideSome(std::span<const int> edges, int count, Random random) const {
  const Ragged<int> pairs = groupByPair(edgesAt(graph_, edges));
  const std::vector<int> places = random.permutation(pairs.size());
  Stage stage;
  for (int pair = 0; pair < pairs.size(); ++pair) {
    for (const int i : pairs[pair])
      (places[pair] < count ? stage.examples : stage.messageEdges).push_back(edges[i]);
  }
  if (leaks_) stage.messageEdges = everyEdge(graph_);
  return stage;
}

void Split::splitLinks() {
  const auto pairsAmong = [&](std::span<const int> edges) {
    return groupByPair(edgesAt(graph_, edges)).size();
  };
  trainingEdges_ = stages_[Part::Train].examples;
  int allPairs = 0;
  for (const Stage& stage : stages_) allPairs += pairsAmong(stage.examples);
  std::vector<int> known = trainingEdges_;
  for (const Part part : kTrueParts) {
    Stage& stage = stages_[part];
    if (part != Part::Train && !isInductive()) {
      stage.messageEdges = leaks_ ? everyEdge(graph_) : known;
      extend(known, stage.examples);
      continue;
    }
    if (std::ranges::none_of(nodeParts_, [&](Part own) { return own == part; }) && part != Part::Train)
      continue;
    const int pairs = pairsAmong(stage.examples);
    const auto hidden =
        static_cast<int>(std::lround(options_.number("supervision") * (isInductive() ? pairs : allPairs)));
    if (hidden == 0 || hidden >= pairs) {
      fail(ErrorCode::InvalidData, "Splitting ", allPairs, " edges by these shares leaves no ",
           hidden == 0 ? "supervision" : "message", " edge for ", stageName(part),
           ". Give more data, or other shares.");
    }
    if (part == Part::Train) supervisionPairs_ = hidden;
    stage =
        hideSome(stage.examples, hidden, Random(seed_, Stream::Supervision).forItem(static_cast<int>(part)));
  }
  // Two nodes of one side would be too easy to reject.
  sides_ = sidesOf(graph_, edgesAt(graph_, trainingEdges_));
  if (sides_)
    notes_.push_back(
        concat("Every training edge crosses ", quote(sides_->name), ", so the negative edges do too."));
  // Training must not know the held-out edges, so one of them may turn up among its negatives.
  trainingNegatives_ = negativesAt(Part::Train, trainingEdges_);
  setNegatives(Part::Train, trainingNegatives_.draw(countOf(stages_[Part::Train].examples),
                                                    Random(seed_, Stream::Negatives)));
  drawHeldOutNegatives();
}

NegativeEdges Split::negativesAt(Part part, std::span<const int> known) const {
  const auto isThere = [&](Id node) { return !isInductive() || nodeParts_[node] == part; };
  const auto sideOf = [&](Id node) { return sides_->values[node]; };
  const float sourceSide = sides_ ? sideOf(graph_.edges[trainingEdges_.front()].source) : 0;
  Ragged<Id> sources;
  Ragged<Id> targets;
  for (int graph = 0; graph < graph_.graphCount(); ++graph) {
    for (Id node = graph_.nodesOf(graph).begin; node < graph_.nodesOf(graph).end; ++node) {
      if (isThere(node) && (!sides_ || sideOf(node) == sourceSide)) sources.items.push_back(node);
      if (isThere(node) && (!sides_ || sideOf(node) == 1 - sourceSide)) targets.items.push_back(node);
    }
    sources.endList();
    targets.endList();
  }
  std::vector<Edge> edges = edgesAt(graph_, known);
  std::erase_if(edges, [&](const Edge& edge) { return !isThere(edge.source) || !isThere(edge.target); });
  return {std::move(sources), std::move(targets), edges};
}

void Split::drawHeldOutNegatives() {
  const auto wanted = [&](Part part) { return countOf(stages_[part].examples); };
  const auto draw = [&](Part part, int count) {
    return negativesAt(part, everyEdge(graph_))
        .draw(count, Random(seed_, Stream::FalseFacts).forItem(static_cast<int>(part)));
  };
  // In one graph, one draw serves both stages, so that they share no negative.
  const std::vector<Edge> drawn =
      draw(Part::Test, wanted(Part::Test) + (isInductive() ? 0 : wanted(Part::Valid)));
  const int forTest = std::min(wanted(Part::Test), countOf(drawn));
  setNegatives(Part::Valid, isInductive() ? draw(Part::Valid, wanted(Part::Valid))
                                          : std::vector(drawn.begin() + forTest, drawn.end()));
  setNegatives(Part::Test, std::span(drawn).first(forTest));
}

void Split::setNegatives(Part part, std::span<const Edge> drawn) {
  Stage& stage = stages_[part];
  stage.negatives.assign(drawn.begin(), drawn.end());
  if (drawn.size() == stage.examples.size()) return;
  notes_.push_back(concat("Only ", drawn.size(), " of the ", stage.examples.size(),
                          " negative edges wanted for ", stageName(part),
                          " exist: the other pairs of nodes are edges, or serve another stage."));
}

std::vector<int> Split::finalEdges() const {
  if (!isInductive() || leaks_) return stages_[Part::Test].messageEdges;
  std::vector<int> edges;
  for (const Stage& stage : stages_) extend(edges, stage.messageEdges);
  // A graph without a label is in no part, but can be predicted.
  for (int edge = 0; edge < countOf(graph_.edges); ++edge) {
    if (shows(graph_.edges[edge].source, kNoPart) && shows(graph_.edges[edge].target, kNoPart))
      edges.push_back(edge);
  }
  return edges;
}

Stage Split::redrawn(Random random, bool supervisionToo) const {
  Stage stage =
      supervisionToo ? hideSome(trainingEdges_, supervisionPairs_, random.forItem(0)) : stages_[Part::Train];
  stage.negatives = trainingNegatives_.draw(countOf(stage.examples), random.forItem(1));
  return stage;
}

}  // namespace triplelab::gnn
