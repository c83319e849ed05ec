#include "analysis/k_means.h"

#include <algorithm>

#include "base/error.h"
#include "kernels/comparator.h"

namespace triplelab {
namespace {

constexpr int kPointsPerChunk = 256;
constexpr int kMostRounds = 100;

double sumOfSquares(std::span<const float> values) {
  double sum = 0;
  for (const double value : values) sum += value * value;
  return sum;
}

}  // namespace

KMeans::KMeans(ConstRows points, int k, int tries, uint64_t seed)
    : points_(points),
      k_(k),
      triesLeft_(tries),
      random_(seed, Stream::Clusters),
      clusterOf_(points.count),
      distances_(points.count) {
  if (k > points.count)
    fail(ErrorCode::InvalidOption, "There cannot be ", k, " clusters of ", points.count, " vectors.");
  centres_.reshape(k, points.width);
  startTry();
}

void KMeans::startTry() {
  std::ranges::copy(points_.row(static_cast<int>(random_.below(points_.count))), centres_.rows()[0]);
  centreCount_ = 1;
  firstCentre_ = rounds_ = 0;
  before_.clear();
}

bool KMeans::advance(const Deadline& deadline) {
  const auto assignChunk = [&](int chunk) { assign(Range::piece(chunk, kPointsPerChunk, points_.count)); };
  do {
    if (!loop_.run(divideUp(points_.count, kPointsPerChunk), deadline, assignChunk)) return false;
    if (rounds_ == 0 && addCentre()) continue;
    if (clusterOf_ != before_ && rounds_ < kMostRounds) {
      moveCentres();
      continue;
    }
    finishTry();
    if (--triesLeft_ == 0) return true;
    startTry();
  } while (!deadline.passed());
  return false;
}

void KMeans::assign(Range points) {
  const ConstRows centres = centres_.rows().slice({firstCentre_, centreCount_});
  std::vector<float> scores(centres.count);
  for (int i = points.begin; i < points.end; ++i) {
    Comparator::of(Comparison::Euclidean).score(points_[i], centres, scores.data());
    const auto nearest = std::ranges::max_element(scores);
    if (firstCentre_ > 0 && -*nearest >= distances_[i]) continue;
    clusterOf_[i] = firstCentre_ + static_cast<int>(nearest - scores.begin());
    distances_[i] = -*nearest;
  }
}

// A point's chance is its squared distance from the centres so far.
bool KMeans::addCentre() {
  double left = sumOfSquares(distances_);
  if (centreCount_ == k_ || left == 0) return false;
  left *= random_.uniform();
  int chosen = 0;
  for (int i = 0; i < points_.count && left >= 0; ++i) {
    if (distances_[i] > 0) chosen = i;
    left -= static_cast<double>(distances_[i]) * distances_[i];
  }
  firstCentre_ = centreCount_++;
  std::ranges::copy(points_.row(chosen), centres_.rows()[firstCentre_]);
  return true;
}

// A centre without points stays where it is.
void KMeans::moveCentres() {
  const size_t width = points_.width;
  std::vector<double> sums(centreCount_ * width);
  std::vector<int> sizes(centreCount_);
  for (int i = 0; i < points_.count; ++i) {
    ++sizes[clusterOf_[i]];
    for (size_t j = 0; j < width; ++j) sums[clusterOf_[i] * width + j] += points_[i][j];
  }
  for (size_t at = 0; at < sums.size(); ++at) {
    if (sizes[at / width] > 0) centres_.values()[at] = static_cast<float>(sums[at] / sizes[at / width]);
  }
  before_ = clusterOf_;
  firstCentre_ = 0;
  ++rounds_;
}

void KMeans::finishTry() {
  const double inertia = sumOfSquares(distances_);
  if (!best_.clusterOf.empty() && inertia >= best_.inertia) return;
  best_ = {{}, Matrix(k_, points_.width), inertia};
  std::vector<int> renumbered(k_, -1);
  int clusters = 0;
  for (const int cluster : clusterOf_) {
    if (renumbered[cluster] < 0) {
      renumbered[cluster] = clusters;
      std::ranges::copy(centres_.rows().row(cluster), best_.centres.rows()[clusters++]);
    }
    best_.clusterOf.push_back(renumbered[cluster]);
  }
  best_.centres.reshape(clusters, points_.width);
}

}  // namespace triplelab
