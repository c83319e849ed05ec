#pragma once

#include <Eigen/Core>
#include <vector>

#include "base/job.h"
#include "base/rows.h"

namespace triplelab {

struct Projection {
  Matrix axes;    // An orthonormal row for each component; zero rows if the points have fewer coordinates.
  Matrix points;  // A row for each point, measured from their mean.
  std::vector<float> mean;
  std::vector<double> explained;  // The share of the variance along each axis.

  // The image of a difference of points, such as one of TransE's relations.
  Matrix ofDirections(ConstRows directions) const;
};

// Principal component analysis. The points must not change while the job runs.
class Pca : public Job {
 public:
  // With `previousAxes`, the axes are turned within their span to lie closest to those, so that a moving
  // picture neither flips nor spins. Without, they are the principal axes in order, each with its largest
  // entry positive.
  Pca(ConstRows points, int components, std::span<const float> previousAxes = {});

  bool advance(const Deadline& deadline) override;
  const Projection& result() const { return result_; }

 private:
  Matrix centred(Range rows) const;
  void addToScatter(Range rows);
  bool refineBasis();
  void project();

  ConstRows points_;
  int components_;
  Eigen::MatrixXd previousAxes_;
  int rowsAdded_ = 0;
  Eigen::MatrixXd scatter_;
  Eigen::MatrixXd basis_;
  int iterations_ = 0;
  Projection result_;
};

}  // namespace triplelab
