#include "graph/attributed/isomorphism.h"

#include <ankerl/unordered_dense.h>

#include <map>

#include "base/error.h"
#include "base/random.h"

namespace triplelab {
namespace {

constexpr int kMostNodesInAPair = 1000;

// Colours both graphs' nodes together, and tries each match for one node wherever refining leaves a choice.
class Matcher {
 public:
  Matcher(const Ragged<Id>& first, const Ragged<Id>& second) : sides_{&first, &second}, size_(first.size()) {}

  bool matches(std::vector<int> colours) {
    const int count = refine(colours);
    std::vector<std::array<int, 2>> members(count);
    for (int node = 0; node < 2 * size_; ++node) ++members[colours[node]][node / size_];
    if (!std::ranges::all_of(members, [](const auto& own) { return own[0] == own[1]; })) return false;
    // With a colour for each node, equal colours have equal neighbours, so the colours are the renaming.
    if (count == size_) return true;
    int chosen = 0;
    while (members[colours[chosen]][0] == 1) ++chosen;
    for (int partner = size_; partner < 2 * size_; ++partner) {
      if (colours[partner] != colours[chosen]) continue;
      std::vector<int> matched = colours;
      matched[chosen] = matched[partner] = count;
      if (matches(std::move(matched))) return true;
    }
    return false;
  }

 private:
  // The Weisfeiler-Leman rounds, until no colour splits. Returns the number of colours.
  int refine(std::vector<int>& colours) {
    constexpr int64_t kMostWork = 50'000'000;
    for (int count = 0;;) {
      std::map<std::vector<int>, int> palette;
      std::vector<int> next;
      for (int node = 0; node < 2 * size_; ++node) {
        std::vector<int> seen;
        for (const Id other : (*sides_[node / size_])[node % size_])
          seen.push_back(colours[node / size_ * size_ + other]);
        std::ranges::sort(seen);
        seen.push_back(colours[node]);
        work_ += 8 + countOf(seen);
        next.push_back(palette.emplace(std::move(seen), countOf(palette)).first->second);
      }
      if (work_ > kMostWork)
        fail(ErrorCode::TooLarge, "Two graphs of ", size_, " nodes are too regular to test for isomorphism.");
      colours = std::move(next);
      if (countOf(palette) == count) return count;
      count = countOf(palette);
    }
  }

  std::array<const Ragged<Id>*, 2> sides_;
  int size_;
  int64_t work_ = 0;
};

std::vector<Edge> edgesOf(const Ragged<Id>& neighbours) {
  std::vector<Edge> edges;
  for (Id node = 0; node < neighbours.size(); ++node) {
    for (const Id other : neighbours[node]) {
      if (other > node) edges.push_back({node, other});
    }
  }
  return edges;
}

// Swaps the ends of a few pairs of edges, which keeps every degree.
std::vector<Edge> rewired(std::vector<Edge> edges, Random& random) {
  constexpr int kTries = 50;
  ankerl::unordered_dense::set<uint64_t> present;
  for (const Edge& edge : edges) present.insert(edge.pairKey());
  int swapsLeft = 1 + static_cast<int>(random.below(3));
  for (int tries = 0; tries < kTries && swapsLeft > 0 && !edges.empty(); ++tries) {
    Edge& one = edges[random.below(edges.size())];
    Edge& other = edges[random.below(edges.size())];
    if (random.below(2) == 0) std::swap(other.source, other.target);
    const std::array<Edge, 2> swapped{{{one.source, other.target}, {other.source, one.target}}};
    if (std::ranges::any_of(
            swapped, [&](const Edge& edge) { return edge.isLoop() || present.contains(edge.pairKey()); }))
      continue;
    for (const Edge& edge : {one, other}) present.erase(edge.pairKey());
    for (const Edge& edge : swapped) present.insert(edge.pairKey());
    one = swapped[0];
    other = swapped[1];
    --swapsLeft;
  }
  return edges;
}

void appendShuffled(AttributedGraph& set, const std::string& label, int size, std::span<const Edge> edges,
                    Random& random) {
  const int first = set.nodes.size();
  const std::vector<int> renaming = random.permutation(size);
  for (int node = 0; node < size; ++node) set.nodes.add(concat(first + node));
  for (const Edge& edge : edges)
    set.edges.push_back({first + renaming[edge.source], first + renaming[edge.target]});
  set.graphs.add(label);
  set.graphStarts.push_back(set.nodes.size());
}

}  // namespace

Ragged<Id> plainGraphOf(const AttributedGraph& graphs, const Ragged<Id>& neighbours, int graph) {
  const Range nodes = graphs.nodesOf(graph);
  if (nodes.size() > kMostNodesInAPair) {
    fail(ErrorCode::TooLarge, "The graph ", quote(graphs.graphs[graph]), " has ", nodes.size(),
         " nodes; the limit for the isomorphism test is ", kMostNodesInAPair, ".");
  }
  Ragged<Id> plain;
  for (Id node = nodes.begin; node < nodes.end; ++node) {
    for (const Id other : neighbours[node]) plain.items.push_back(other - nodes.begin);
    plain.endList();
  }
  return plain;
}

bool areIsomorphic(const Ragged<Id>& first, const Ragged<Id>& second) {
  if (first.size() != second.size()) return false;
  return Matcher(first, second).matches(std::vector<int>(2 * first.size()));
}

AttributedGraph isomorphismPairs(const AttributedGraph& graphs, uint64_t seed) {
  if (4 * graphs.nodes.size() > kMaxLabels) {
    fail(ErrorCode::TooLarge, "Pairs can be made from graphs with at most ", kMaxLabels / 4,
         " nodes in all, not ", graphs.nodes.size(), ".");
  }
  const Ragged<Id> neighbours = neighboursOf(graphs.nodes.size(), graphs.edges);
  AttributedGraph pairs;
  Column labels{Level::Graph, "isomorphic", Column::Role::Label, {}, {"no", "yes"}};
  for (int graph = 0; graph < graphs.graphCount(); ++graph) {
    const Ragged<Id> plain = plainGraphOf(graphs, neighbours, graph);
    const std::vector<Edge> edges = edgesOf(plain);
    Random random = Random(seed, Stream::Generator).forItem(graph);
    for (const bool isCopy : {true, false}) {
      const std::vector<Edge> partner = isCopy ? edges : rewired(edges, random);
      const bool same = isCopy || areIsomorphic(plain, neighboursOf(plain.size(), partner));
      const std::string& label = graphs.graphs[graph];
      appendShuffled(pairs, concat(label, isCopy ? " (a)" : " (b)"), plain.size(), edges, random);
      appendShuffled(pairs, concat(label, isCopy ? " (copy)" : " (rewired)"), plain.size(), partner, random);
      labels.values.insert(labels.values.end(), 2, same ? 1.0F : 0.0F);
    }
  }
  pairs.columns.push_back(std::move(labels));
  pairs.settle(false);
  return pairs;
}

}  // namespace triplelab
