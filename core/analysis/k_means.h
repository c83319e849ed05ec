#pragma once

#include <cstdint>
#include <vector>

#include "base/parallel.h"
#include "base/random.h"

namespace triplelab {

struct Clustering {
  std::vector<int> clusterOf;  // Clusters are numbered in the order of their first point.
  Matrix centres;
  double inertia = 0;  // The summed squared distances of the points from their centres.
};

// Lloyd's algorithm from k-means++ starts, keeping the best of several tries. There are fewer than k clusters
// if the points have fewer different places. The points must not change while the job runs.
class KMeans : public Job {
 public:
  KMeans(ConstRows points, int k, int tries, uint64_t seed);

  bool advance(const Deadline& deadline) override;
  const Clustering& result() const { return best_; }

 private:
  void startTry();
  // Compares some points with the centres from `firstCentre_` on.
  void assign(Range points);
  bool addCentre();
  void moveCentres();
  void finishTry();

  ConstRows points_;
  int k_;
  int triesLeft_;
  Random random_;
  ParallelLoop loop_;

  Matrix centres_;
  int centreCount_ = 0;
  int firstCentre_ = 0;
  int rounds_ = 0;  // Of moving the centres.
  std::vector<int> clusterOf_;
  std::vector<int> before_;
  std::vector<float> distances_;
  Clustering best_;
};

}  // namespace triplelab
