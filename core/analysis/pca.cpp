#include "analysis/pca.h"

#include <Eigen/Jacobi>

#include "base/error.h"
#include "base/random.h"
#include "kernels/comparator.h"
#include "kernels/lanes.h"
#include "kernels/matmul.h"

#ifndef EIGEN_VECTORIZE
#error "Eigen is not vectorised. Emscripten needs -msse4.2 beside -msimd128."
#endif

namespace triplelab {
namespace {

using Eigen::MatrixXd;
using Eigen::MatrixXf;

// Subspace iteration costs width² a round, where a full decomposition costs width³. Spare axes speed it up.
constexpr int kSpareAxes = 10;
constexpr int kMostIterations = 500;
constexpr double kTolerance = 1e-6;
constexpr int kRowsAtOnce = 256;

// aᵀb, coefficient by coefficient: Eigen's blocked product would add much code and no speed at these sizes.
MatrixXd inner(const MatrixXd& a, const MatrixXd& b) { return a.transpose().lazyProduct(b); }
MatrixXd times(const MatrixXd& a, const MatrixXd& b) { return inner(a.transpose(), b); }

// Of a small symmetric matrix, in ascending order, by Jacobi's rotations. Eigen's own solver would be a tenth
// of the engine's size.
struct Eigenpairs {
  explicit Eigenpairs(MatrixXd matrix) : vectors(MatrixXd::Identity(matrix.rows(), matrix.rows())) {
    constexpr int kMostSweeps = 30;
    const double negligible = 1e-14 * matrix.norm();
    for (int sweep = 0, turns = 1; sweep < kMostSweeps && turns > 0; ++sweep) {
      turns = 0;
      for (Eigen::Index q = 1; q < matrix.rows(); ++q) {
        for (Eigen::Index p = 0; p < q; ++p) {
          if (!(std::abs(matrix(p, q)) > negligible)) continue;
          Eigen::JacobiRotation<double> turn;
          turn.makeJacobi(matrix, p, q);
          matrix.applyOnTheLeft(p, q, turn.adjoint());
          matrix.applyOnTheRight(p, q, turn);
          vectors.applyOnTheRight(p, q, turn);
          ++turns;
        }
      }
    }
    values = matrix.diagonal();
    for (Eigen::Index i = 0; i < values.size(); ++i) {
      const Eigen::Index lowest = std::min_element(values.begin() + i, values.end()) - values.begin();
      std::swap(values[i], values[lowest]);
      vectors.col(i).swap(vectors.col(lowest));
    }
  }

  MatrixXd vectors;
  Eigen::VectorXd values;
};

// Gram-Schmidt. The second pass repairs the rounding of the first.
void orthonormalise(MatrixXd& basis) {
  for (Eigen::Index j = 0; j < basis.cols(); ++j) {
    for (Eigen::Index i = 0; i < 2 * j; ++i)
      basis.col(j) -= basis.col(i % j).dot(basis.col(j)) * basis.col(i % j);
    basis.col(j).normalize();
  }
}

// The rotation or reflection of `axes` that lies closest to `wanted`: the orthogonal factor of axesᵀ ×
// wanted.
void turnTowards(MatrixXd& axes, const MatrixXd& wanted) {
  const MatrixXd overlap = inner(axes, wanted);
  const Eigenpairs squared(inner(overlap, overlap));
  if (!(squared.values[0] > 1e-9)) return;  // The spans have nothing in common to keep.
  const MatrixXd scaled = squared.vectors * squared.values.cwiseSqrt().cwiseInverse().asDiagonal();
  axes = times(times(axes, overlap), times(scaled, squared.vectors.transpose()));
}

}  // namespace

Matrix Projection::ofDirections(ConstRows directions) const {
  Matrix images(directions.count, axes.rows().count);
  for (int i = 0; i < directions.count; ++i) {
    Comparator::of(Comparison::Dot).score(directions[i], axes.rows(), images.rows()[i]);
  }
  return images;
}

Pca::Pca(ConstRows points, int components, std::span<const float> previousAxes)
    : points_(points),
      components_(components),
      scatter_(MatrixXd::Zero(points.width, points.width)),
      basis_(points.width, std::min(points.width, components + kSpareAxes)) {
  if (!previousAxes.empty()) {
    if (countOf(previousAxes) != components * points.width) {
      fail(ErrorCode::InvalidOption,
           "The projection to align with has another dimension or number of components.");
    }
    previousAxes_ = MatrixXf::Map(previousAxes.data(), points.width, components).cast<double>();
  }
  Eigen::VectorXd sum = Eigen::VectorXd::Zero(points.width);
  for (int i = 0; i < points.count; ++i) sum += Eigen::VectorXf::Map(points[i], points.width).cast<double>();
  for (const double total : sum) result_.mean.push_back(static_cast<float>(total / points.count));
  Random random(0, Stream::Projection);
  for (double& value : basis_.reshaped()) value = random.bell();
  orthonormalise(basis_);
}

bool Pca::advance(const Deadline& deadline) {
  do {
    if (rowsAdded_ < points_.count) {
      const Range rows{rowsAdded_, std::min(rowsAdded_ + kRowsAtOnce, points_.count)};
      addToScatter(rows);
      rowsAdded_ = rows.end;
    } else if (refineBasis()) {
      project();
      return true;
    }
  } while (!deadline.passed());
  return false;
}

Matrix Pca::centred(Range rows) const {
  Matrix block(rows.size(), points_.width);
  for (int i = 0; i < rows.size(); ++i) {
    const float* from = points_[rows.begin + i];
    float* to = block.rows()[i];
    forEachLane(points_.width,
                [&]<class T>(int k) { store(to + k, load<T>(from + k) - load<T>(&result_.mean[k])); });
  }
  return block;
}

void Pca::addToScatter(Range rows) {
  const Matrix block = centred(rows);
  PackedFactor packed;
  packed.reshape(rows.size(), points_.width);
  packed.setRows(0, block.rows());
  Matrix product(points_.width, points_.width);
  multiply(block.rows(), Transpose::Yes, packed, product.rows());
  scatter_ += MatrixXf::Map(product.values().data(), points_.width, points_.width).cast<double>();
}

// Leaves the best axes that the basis holds in its last columns. Returns true if they are good enough.
bool Pca::refineBasis() {
  MatrixXd image = inner(scatter_, basis_);
  const Eigenpairs within(inner(basis_, image));
  basis_ = times(basis_, within.vectors);
  image = times(image, within.vectors);
  const MatrixXd residual = image - basis_ * within.values.asDiagonal();
  const double largest = within.values[within.values.size() - 1];
  const double error = residual.rightCols(std::min(components_, points_.width)).norm();
  if (error <= kTolerance * largest || ++iterations_ == kMostIterations) return true;
  // The shift keeps the columns independent when the points span fewer dimensions than the basis.
  basis_ = (image + kTolerance * largest * basis_).rowwise().reverse();
  orthonormalise(basis_);
  return false;
}

void Pca::project() {
  const int found = std::min(components_, points_.width);
  MatrixXd axes = basis_.rightCols(found).rowwise().reverse();
  for (auto axis : axes.colwise()) {
    if (-axis.minCoeff() > axis.maxCoeff()) axis = -axis;
  }
  if (previousAxes_.size() > 0) turnTowards(axes, previousAxes_.leftCols(found));

  result_.axes = Matrix(components_, points_.width);
  MatrixXf::Map(result_.axes.values().data(), points_.width, found) = axes.cast<float>();
  const MatrixXd variance = inner(axes, inner(scatter_, axes));
  result_.explained.resize(components_);
  for (int i = 0; i < found && scatter_.trace() > 0; ++i)
    result_.explained[i] = variance(i, i) / scatter_.trace();

  const Rows images = result_.points.reshape(points_.count, components_);
  for (int block = 0; block * kRowsAtOnce < points_.count; ++block) {
    const Range rows = Range::piece(block, kRowsAtOnce, points_.count);
    std::ranges::copy(result_.ofDirections(centred(rows).rows()).values(), images[rows.begin]);
  }
}

}  // namespace triplelab
