#include "graph/attributed/generators.h"

#include <cmath>

#include "base/error.h"
#include "base/random.h"

namespace triplelab {
namespace {

constexpr std::array kGeneratorSpecs{
    OptionSpec::choice("generator", "communities motifs transactions",
                       "Groups that link mostly inside; trees that each hold one motif; or payments, some of "
                       "them fraudulent."),
    OptionSpec::integer("nodes", 8, kMaxLabels, 90, "Nodes in a graph.").adapts(),
    OptionSpec::integer("graphs", 1, 100'000, 90, "Graphs in the set.").onlyWith("generator", "motifs"),
    OptionSpec::integer("communities", 2, 100, 3, "Groups.").onlyWith("generator", "communities"),
    OptionSpec::number("degree", 1, 100, 5, "About how many edges meet at a node.")
        .onlyWith("generator", "communities transactions"),
    OptionSpec::number("mixing", 0, 1, 0.1, "Share of the edges that leave their group.")
        .onlyWith("generator", "communities"),
    OptionSpec::number("noise", 0, 100, 1, "Deviation of the noise in the features, whose signal is 1.")
        .onlyWith("generator", "communities transactions"),
    OptionSpec::integer("seed", 0, UINT32_MAX, 1, "Seed of the graph."),
};

class Generator {
 public:
  explicit Generator(const Options& options)
      : options_(options),
        nodes_(options.integer("nodes")),
        random_(static_cast<uint64_t>(options.number("seed")), Stream::Generator) {}

  // Node i is in group i mod the number of groups. Each group has a feature that is 1 higher there.
  AttributedGraph communities() {
    const int groups = options_.integer("communities");
    if (nodes_ < 2 * groups)
      fail(ErrorCode::InvalidOption, groups, " communities need at least ", 2 * groups, " nodes, not ",
           nodes_, ".");
    addNodes(nodes_);
    Column label{Level::Node, "community", Column::Role::Label, {}, {}};
    for (int group = 0; group < groups; ++group) label.categories.push_back(concat(group + 1));
    for (Id node = 0; node < nodes_; ++node) label.values.push_back(static_cast<float>(node % groups));
    graph_.columns.push_back(std::move(label));
    for (int group = 0; group < std::min(groups, kMostFeatures); ++group)
      addFeature(concat("x", group + 1), [&](Id node) { return node % groups % kMostFeatures == group; });

    const float mixing = options_.real("mixing");
    for (int i = 0, count = edgeCount(); i < count; ++i) {
      const Id source = i % nodes_;
      const int group = (source + (random_.uniform() < mixing ? 1 + below(groups - 1) : 0)) % groups;
      const Id target = group + groups * below(divideUp(nodes_ - group, groups));
      if (source != target) graph_.edges.push_back({source, target});
    }
    return finish(false);
  }

  // The motifs have five nodes each, so only their edges tell them apart.
  AttributedGraph motifs() {
    constexpr int kMotifSize = 5;
    const std::array<std::vector<Edge>, 3> shapes{{{{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 0}},
                                                   {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 0}, {1, 4}},
                                                   {{0, 1}, {0, 2}, {0, 3}, {0, 4}}}};
    Column motif{Level::Graph, "motif", Column::Role::Label, {}, {"cycle", "house", "star"}};
    Column place{Level::Node, "place", Column::Role::Label, {}, {"motif", "tree"}};
    for (int i = 0; i < options_.integer("graphs"); ++i) {
      const Id first = graph_.nodes.size();
      addNodes(nodes_);
      for (const Edge& edge : shapes[i % shapes.size()])
        graph_.edges.push_back({first + edge.source, first + edge.target});
      graph_.edges.push_back({first + below(kMotifSize), first + kMotifSize});
      for (int node = 1; node < nodes_ - kMotifSize; ++node)
        graph_.edges.push_back(
            {first + kMotifSize + std::max(0, node - 1 - below(2)), first + kMotifSize + node});
      for (int node = 0; node < nodes_; ++node) place.values.push_back(node < kMotifSize ? 0 : 1);
      motif.values.push_back(static_cast<float>(i % shapes.size()));
      graph_.graphs.add(concat(i + 1));
      graph_.graphStarts.push_back(graph_.nodes.size());
    }
    graph_.columns = {std::move(motif), std::move(place)};
    return finish(false);
  }

  // Every eighth account is a mule. Most payments to mules are fraudulent, and come from other mules too.
  AttributedGraph transactions() {
    constexpr int kAccountsPerMule = 8;
    const auto isMule = [](Id node) { return node % kAccountsPerMule == 0; };
    const auto anyMule = [&] { return kAccountsPerMule * below(divideUp(nodes_, kAccountsPerMule)); };
    addNodes(nodes_);
    addFeature("novelty", isMule);
    addFeature("turnover", isMule);
    Column account{Level::Node, "account", Column::Role::Label, {}, {"honest", "mule"}};
    for (Id node = 0; node < nodes_; ++node) account.values.push_back(isMule(node) ? 1 : 0);
    Column fraud{Level::Edge, "fraud", Column::Role::Label, {}, {"no", "yes"}};
    for (int i = 0, count = edgeCount(); i < count; ++i) {
      const bool inRing = random_.uniform() < 0.1F;
      const Edge edge{inRing ? anyMule() : i % nodes_, inRing ? anyMule() : below(nodes_)};
      if (edge.isLoop()) continue;
      graph_.edges.push_back(edge);
      fraud.values.push_back(random_.uniform() < (isMule(edge.target) ? 0.85F : 0.01F) ? 1 : 0);
    }
    graph_.columns.push_back(std::move(account));
    graph_.columns.push_back(std::move(fraud));
    return finish(true);
  }

 private:
  static constexpr int kMostFeatures = 16;

  int below(int bound) { return static_cast<int>(random_.below(bound)); }

  int edgeCount() const {
    const double edges = std::round(nodes_ * options_.number("degree") / 2);
    if (edges > kMaxFacts)
      fail(ErrorCode::TooLarge, "That makes ", edges, " edges; the limit is ", kMaxFacts, ".");
    return static_cast<int>(edges);
  }

  void addNodes(int count) {
    for (int i = 0; i < count; ++i) graph_.nodes.add(concat(graph_.nodes.size() + 1));
  }

  template <class IsHigh>
  void addFeature(std::string name, const IsHigh& isHigh) {
    Column& column = graph_.columns.emplace_back();
    column.name = std::move(name);
    const float noise = options_.real("noise");
    for (Id node = 0; node < nodes_; ++node)
      column.values.push_back((isHigh(node) ? 1.0F : 0.0F) + noise * random_.bell());
  }

  AttributedGraph finish(bool directed) {
    graph_.settle(directed);
    graph_.report = {};
    return std::move(graph_);
  }

  const Options& options_;
  int nodes_;
  Random random_;
  AttributedGraph graph_;
};

}  // namespace

std::span<const OptionSpec> generatorOptions() { return kGeneratorSpecs; }

AttributedGraph generateGraph(Options options) {
  options.requireAllApply();
  if (options.is("generator", "motifs")) options.suggest("nodes", 12.0);
  if (options.is("generator", "transactions")) options.suggest("nodes", 120.0);
  Generator generator(options);
  if (options.is("generator", "motifs")) return generator.motifs();
  return options.is("generator", "communities") ? generator.communities() : generator.transactions();
}

}  // namespace triplelab
