// Node embeddings, and the analyses of any vectors.
#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/k_means.h"
#include "analysis/nearest.h"
#include "embedding/nodes/node_embedding.h"
#include "graph/links.h"
#include "support.h"

namespace triplelab {
namespace {

// A triangle with a tail, stated with repeats, directions and a loop that must not count, and a lone node.
const char* const kPaw = "r(a,b) r(b,a) s(b,c) r(c,a) r(c,d) r(d,d) r(lone,lone)";

std::vector<float> rowOf(Similarity::Kind kind, Id node, int walks = 1, int length = 1) {
  std::vector<float> row(5, -1);
  Similarity(adjacencyOf(*graphOf(kPaw)), kind, {walks, length, Random(1, Stream::Walks)})
      .fillRowOf(node, row);
  return row;
}

TEST(Similarity, MatchesValuesWorkedByHand) {
  EXPECT_EQ(rowOf(Similarity::Kind::Adjacency, 2), (std::vector<float>{1, 1, 0, 1, 0}));
  EXPECT_EQ(rowOf(Similarity::Kind::Overlap, 0), (std::vector<float>{0, 1.0F / 3, 0.25F, 0.5F, 0}));
  EXPECT_EQ(rowOf(Similarity::Kind::Walks, 4), std::vector<float>(5));
  // From d the first step is to c, and the second to a, b or back, which does not count.
  const std::vector<float> visits = rowOf(Similarity::Kind::Walks, 3, 10'000, 2);
  for (int i = 0; i < 5; ++i) EXPECT_NEAR(visits[i], (std::array{0.2, 0.2, 0.6, 0.0, 0.0})[i], 0.01);
}

class NodeTest : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(All, NodeTest, testing::Values("walks", "adjacency", "overlap"));

double lossOf(const std::vector<double>& z, int width, const Matrix& similarity, bool softmax) {
  const ConstRows target = similarity.rows();
  double loss = 0;
  for (int u = 0; u < target.count; ++u) {
    std::vector<double> dots(target.count);
    double partition = 0;
    for (int v = 0; v < target.count; ++v) {
      for (int k = 0; k < width; ++k) dots[v] += z[u * width + k] * z[v * width + k];
      partition += v == u ? 0 : std::exp(dots[v]);
    }
    for (int v = 0; v < target.count; ++v) {
      if (v != u)
        loss +=
            softmax ? target[u][v] * (std::log(partition) - dots[v]) : std::pow(dots[v] - target[u][v], 2);
    }
  }
  return loss;
}

// Adam's first update shows only a gradient's sign, but its second depends on the sizes.
TEST_P(NodeTest, TakesAdamsStepsOnTheFormula) {
  NodeEmbedding model(graphOf(kPaw),
                      optionsFrom(nodeOptions(), "dimension=3 learningRate=0.2 similarity=" + GetParam()));
  Matrix similarity(5, 5);
  std::vector<float> unused(5);
  for (Id node = 0; node < 5; ++node) model.reconstruct(node, similarity.rows().row(node), unused);
  std::vector<double> z = asDoubles(model.vectors().all());
  const auto loss = [&] { return lossOf(z, 3, similarity, GetParam() == "walks"); };
  std::vector<double> means(z.size());
  std::vector<double> squares(z.size());
  for (int step = 1; step <= 4; ++step) {
    model.advance(step, Deadline::never());
    EXPECT_NEAR(model.losses().back(), loss() / 5, 1e-4);
    for (size_t i = 0; i < z.size(); ++i) {
      const double slope = slopeOf(loss, z[i]);
      means[i] = 0.9 * means[i] + 0.1 * slope;
      squares[i] = 0.999 * squares[i] + 0.001 * slope * slope;
    }
    for (size_t i = 0; i < z.size(); ++i) {
      z[i] -=
          0.2 * means[i] / (1 - std::pow(0.9, step)) / std::sqrt(squares[i] / (1 - std::pow(0.999, step)));
      EXPECT_NEAR(model.vectors().all()[i], z[i], 1e-3);
    }
  }
}

TEST_P(NodeTest, SeparatesPlantedGroupsAlikeOnAnyThreads) {
  std::string text;
  Random random(1, Stream::Split);
  for (int node = 0; node < 300; ++node) {
    for (int edge = 0; edge < 12; ++edge)
      text += concat("r(", node, ",", edge == 0 ? random.below(300) : random.below(100) * 3 + node % 3, ")");
  }
  const Graph graph = graphOf(text);
  const Options options = optionsFrom(nodeOptions(), "dimension=3 similarity=" + GetParam());
  NodeEmbedding whole(graph, options);
  whole.advance(30, Deadline::never());
  const Threads threads(3);
  NodeEmbedding sliced(graph, options);
  while (!sliced.advance(30, expired())) {
  }
  EXPECT_TRUE(std::ranges::equal(sliced.vectors().all(), whole.vectors().all()));

  KMeans clusters(whole.vectors(), 3, 5, 1);
  clusters.finish();
  std::set<std::pair<int, int>> pairings;
  for (Id node = 0; node < 300; ++node)
    pairings.emplace(std::stoi(graph->entities()[node]) % 3, clusters.result().clusterOf[node]);
  EXPECT_EQ(pairings.size(), 3);
}

double inertiaOf(ConstRows points, const std::vector<int>& clusterOf) {
  double total = 0;
  for (int i = 0; i < points.count; ++i) {
    const auto size = static_cast<double>(std::ranges::count(clusterOf, clusterOf[i]));
    for (int j = 0; j < i; ++j) {
      for (int k = 0; k < points.width && clusterOf[i] == clusterOf[j]; ++k)
        total += std::pow(points[i][k] - points[j][k], 2) / size;
    }
  }
  return total;
}

TEST(KMeans, FindsTheBestOfAllPartitionsOfFewPoints) {
  for (uint64_t seed = 0; seed < 5; ++seed) {
    const Matrix points = randomMatrix(7, 2, seed);
    double best = INFINITY;
    for (int code = 0; code < 2187; ++code) {
      std::vector<int> clusterOf;
      for (int rest = code; clusterOf.size() < 7; rest /= 3) clusterOf.push_back(rest % 3);
      best = std::min(best, inertiaOf(points.rows(), clusterOf));
    }
    KMeans job(points.rows(), 3, 40, seed);
    while (!job.advance(expired())) {
    }
    EXPECT_NEAR(job.result().inertia, best, 1e-5);
    EXPECT_NEAR(inertiaOf(points.rows(), job.result().clusterOf), best, 1e-5);
  }
}

TEST(KMeans, MakesNoMoreClustersThanThereArePlaces) {
  Matrix points(6, 2);
  points.rows()[4][0] = 1;
  KMeans job(points.rows(), 4, 3, 1);
  job.finish();
  EXPECT_EQ(job.result().clusterOf, (std::vector{0, 0, 0, 0, 1, 0}));
  EXPECT_EQ(job.result().centres.rows().count, 2);
}

TEST(Nearest, OrdersByEitherDistanceAndLeavesOutTheQuestion) {
  Matrix points(5, 2);
  std::ranges::copy(std::array<float, 10>{1, 0, 9, 0, 1, 1, 0, 0, 9, 1}, points.values().begin());
  const auto ids = [&](std::vector<Addend> sum, Distance distance) {
    std::vector<Id> found;
    for (const Neighbour& one : nearestTo(points.rows(), sum, distance, 9)) found.push_back(one.id);
    return found;
  };
  EXPECT_EQ(ids({{0, 1}}, Distance::Cosine), (std::vector{1, 4, 2, 3}));
  EXPECT_EQ(ids({{0, 1}}, Distance::Euclidean), (std::vector{2, 3, 1, 4}));
  EXPECT_EQ(ids({{0, -1}, {2, 1}, {1, 1}}, Distance::Euclidean), (std::vector{4, 3}));
  EXPECT_NEAR(nearestTo(points.rows(), {{{0, 1}}}, Distance::Cosine, 3).back().distance, 1 - std::sqrt(0.5),
              1e-6);
}

}  // namespace
}  // namespace triplelab
