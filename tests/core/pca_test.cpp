#include "analysis/pca.h"

#include <Eigen/Eigenvalues>
#include <algorithm>

#include "support.h"

namespace triplelab {
namespace {

Projection projectionOf(const Matrix& points, std::span<const float> previousAxes = {}) {
  Pca pca(points.rows(), 2, previousAxes);
  while (!pca.advance(expired())) {
  }
  return pca.result();
}

// A column for each point.
Eigen::MatrixXd columnsOf(const Matrix& matrix) {
  return Eigen::MatrixXf::Map(matrix.values().data(), matrix.rows().width, matrix.rows().count)
      .cast<double>();
}

TEST(Pca, AgreesWithAFullDecomposition) {
  for (const auto& [count, width] : {std::pair(600, 40), {5, 30}, {50, 3}}) {
    Matrix points = randomMatrix(count, width, 4);
    for (float& value : points.values()) value += 20;
    const Projection projection = projectionOf(points);

    const Eigen::MatrixXd centred = columnsOf(points).colwise() - columnsOf(points).rowwise().mean();
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> full(
        centred.lazyProduct(centred.transpose()).eval());
    for (int i = 0; i < 2; ++i) {
      const Eigen::VectorXd axis = columnsOf(projection.axes).col(i);
      EXPECT_NEAR(projection.explained[i], full.eigenvalues()[width - 1 - i] / full.eigenvalues().sum(),
                  1e-6);
      EXPECT_NEAR(std::abs(axis.dot(full.eigenvectors().col(width - 1 - i))), 1, 1e-6);
      EXPECT_NEAR(projection.points.rows()[3][i], axis.dot(centred.col(3)), 1e-4);
    }
  }
}

TEST(Pca, CopesWithPointsThatSpanLessThanAPlane) {
  const Projection same = projectionOf(Matrix(4, 20));
  EXPECT_EQ(same.explained, (std::vector<double>{0, 0}));
  EXPECT_EQ(asDoubles(same.points.values()), std::vector<double>(8));
  for (const Matrix& line : {randomMatrix(9, 1, 1), randomMatrix(2, 20, 1)}) {
    const Projection projection = projectionOf(line);
    EXPECT_NEAR(projection.explained[0], 1, 1e-6);
    EXPECT_NEAR(projection.points.rows()[1][1], 0, 1e-5);
  }
}

TEST(Pca, NeitherFlipsNorSpinsBetweenFrames) {
  // The two main axes trade places, which would turn the picture by a right angle.
  const auto cross = [](float x, float y) {
    Matrix points(4, 3);
    std::ranges::copy(std::vector<float>{x, 0, 0, -x, 0, 0, 0, y, 0, 0, -y, 0}, points.values().begin());
    return points;
  };
  const Projection before = projectionOf(cross(1.01F, 1));
  const Projection after = projectionOf(cross(1, 1.01F), before.axes.values());
  for (size_t i = 0; i < 8; ++i) EXPECT_NEAR(after.points.values()[i], before.points.values()[i], 0.011);
  EXPECT_NEAR(after.explained[0] + after.explained[1], 1, 1e-6);
  EXPECT_NEAR(projectionOf(cross(1, 1.01F)).points.rows()[0][0], 0, 1e-6);
}

}  // namespace
}  // namespace triplelab
