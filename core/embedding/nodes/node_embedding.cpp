#include "embedding/nodes/node_embedding.h"

#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/error.h"
#include "graph/links.h"
#include "kernels/comparator.h"
#include "learning/loss.h"

namespace triplelab {
namespace {

constexpr int kNodesPerStep = 256;
constexpr int kNodesPerChunk = 32;

Random randomFor(const Options& options, Stream stream, int64_t step = 0) {
  return {static_cast<uint64_t>(options.number("seed")), stream, static_cast<uint64_t>(step)};
}

Options withDefaults(Options options, int nodes) {
  if (nodes > NodeEmbedding::kMaxNodes) {
    fail(ErrorCode::TooLarge, "A node embedding compares every pair of nodes, so it takes at most ",
         NodeEmbedding::kMaxNodes, " of them, but the graph has ", nodes, ".");
  }
  options.requireAllApply();
  options.suggest("dimension", nodes <= 100 ? 8.0 : 32.0);
  options.suggest("epochs", std::round(std::clamp(1e5 / nodes, 5.0, 300.0)));
  return options;
}

// Runs body(range) over pieces of [0, count).
template <class Body>
void inParallel(int count, int length, const Body& body) {
  ParallelLoop().run(divideUp(count, length), Deadline::never(),
                     [&](int i) { body(Range::piece(i, length, count)); });
}

}  // namespace

std::span<const OptionSpec> nodeOptions() {
  using Spec = OptionSpec;
  static constexpr std::array specs{
      Spec::choice("similarity", "walks adjacency overlap",
                   "What the vectors reconstruct: visits of random walks, edges, or the share of neighbours "
                   "in common."),
      Spec::integer("dimension", 1, 256, 32, "Coordinates in a vector.").adapts(),
      Spec::integer("walks", 1, 10'000, 200, "Walks from each node.").onlyWith("similarity", "walks"),
      Spec::integer("walkLength", 1, 100, 5, "Steps in a walk.").onlyWith("similarity", "walks"),
      Spec::number("learningRate", 0, 1e30, 0.03, "Size of an update, by Adam."),
      Spec::integer("epochs", 0, 1'000'000, 100, "Passes over the nodes.").adapts(),
      Spec::integer("seed", 0, UINT32_MAX, 1, "Seed of the starting vectors, the walks and the batches."),
  };
  return specs;
}

NodeEmbedding::NodeEmbedding(std::shared_ptr<const KnowledgeGraph> graph, Options options)
    : graph_(std::move(graph)),
      options_(withDefaults(std::move(options), nodes().size())),
      similarity_(
          adjacencyOf(*graph_), options_.choice<Similarity::Kind>("similarity"),
          {options_.integer("walks"), options_.integer("walkLength"), randomFor(options_, Stream::Walks)}),
      table_(nodes().size(), options_.integer("dimension"), Numbers::Real,
             {Optimiser::Kind::Adam, options_.real("learningRate")}),
      order_(nodes().size()) {
  if (similarity_.edgeCount() == 0)
    fail(ErrorCode::InvalidData, "The graph has no edge between two different nodes.");
  table_.randomise({0, nodes().size()}, randomFor(options_, Stream::Entities), 0.1F);
  std::iota(order_.begin(), order_.end(), 0);
}

bool NodeEmbedding::advance(int untilEpoch, const Deadline& deadline) {
  while (!diverged_ && countOf(losses_) < untilEpoch) {
    runStep();
    if (!diverged_ && deadline.passed()) return false;
  }
  if (!diverged_) return true;
  fail(ErrorCode::Diverged, "Training diverged at step ", step_, ". Start again with a lower learning rate.");
}

void NodeEmbedding::runStep() {
  const ConstRows all = vectors();
  const int steps = divideUp(all.count, kNodesPerStep);
  const auto inEpoch = static_cast<int>(step_ % steps);
  if (inEpoch == 0) randomFor(options_, Stream::Shuffle, step_).shuffle(std::span(order_));
  const auto batch =
      slice(std::span<const Id>(order_), Range::piece(inEpoch, divideUp(all.count, steps), all.count));
  const int size = countOf(batch);

  product_.reshape(size, all.count, all.width);
  inParallel(all.count, kNodesPerStep,
             [&](Range range) { product_.setCandidates(range.begin, all.slice(range)); });
  const Rows gradients = batchGradients_.reshape(size, all.width);
  fillRow(gradients.data, size * all.width, 0);
  std::vector<double> rowLosses(size);
  inParallel(size, kNodesPerChunk, [&](Range range) {
    thread_local Matrix scratch;
    const Rows scores = scratch.reshape(range.size(), all.count);
    product_.score(range.begin, all.pick(slice(batch, range)), scores);
    for (int i = range.begin; i < range.end; ++i)
      rowLosses[i] = takeLoss(batch[i], scores.row(i - range.begin), product_.slopes({0, size}).row(i));
    product_.addQueryGradients(range, gradients.slice(range));
  });
  inParallel(all.count, kNodesPerStep, [&](Range range) { product_.computeCandidateGradients(range); });

  const Rows sums = product_.candidateGradients();
  for (int i = 0; i < size; ++i) addRows(sums[batch[i]], gradients[i], all.width, sums[batch[i]]);
  table_.beginStep(step_++);
  inParallel(all.count, kNodesPerStep, [&](Range range) {
    for (Id node = range.begin; node < range.end; ++node) table_.receive(node, sums[node]);
  });
  epochLoss_ = std::accumulate(rowLosses.begin(), rowLosses.end(), epochLoss_);
  diverged_ = !table_.endStep() || !std::isfinite(epochLoss_);
  if (!diverged_ && inEpoch == steps - 1) losses_.push_back(std::exchange(epochLoss_, 0) / all.count);
}

// Turns a node's dot products into its row of the reconstruction.
void NodeEmbedding::decode(Id node, std::span<float> scores) const {
  const bool shares = similarity_.kind() == Similarity::Kind::Walks;
  scores[node] = shares ? kMasked : 0;
  if (shares) softmax(scores);
}

// The slopes first hold the row of the similarity.
double NodeEmbedding::takeLoss(Id node, std::span<float> scores, std::span<float> slopes) const {
  similarity_.fillRowOf(node, slopes);
  decode(node, scores);
  const int count = countOf(scores);
  if (similarity_.kind() != Similarity::Kind::Walks) {
    LaneSum squares;
    forEachLane(count, [&]<class T>(int i) {
      const T error = load<T>(&scores[i]) - load<T>(&slopes[i]);
      squares += error * error;
      store(&slopes[i], error + error);
    });
    return squares.total();
  }
  constexpr float kSmallestShare = 1e-30F;
  double loss = 0;
  float mass = 0;  // 1, or 0 for a node without neighbours.
  for (int i = 0; i < count; ++i) {
    if (slopes[i] == 0) continue;
    loss -= slopes[i] * std::log(scores[i] + kSmallestShare);
    mass = 1;
  }
  forEachLane(count,
              [&]<class T>(int i) { store(&slopes[i], load<T>(&scores[i]) * mass - load<T>(&slopes[i])); });
  return loss;
}

void NodeEmbedding::reconstruct(Id node, std::span<float> target, std::span<float> decoded) const {
  similarity_.fillRowOf(node, target);
  Comparator::of(Comparison::Dot).score(vectors()[node], vectors(), decoded.data());
  decode(node, decoded);
}

}  // namespace triplelab
