#include <gtest/gtest.h>

#include <cmath>

#include "learn/bordered_cholesky.h"
#include "learn/perceptron.h"
#include "learn/radial_smoother.h"
#include "learn/radial_training.h"

namespace heavyspot::learn {
namespace {

Matrix spiral_points(Index count) {
  Matrix points(count, 2);
  for (Index i = 0; i < count; ++i)
    points.row(i) << std::sqrt(0.1 * i) * std::cos(2.4 * i), std::sqrt(0.1 * i) * std::sin(2.4 * i);
  return points;
}

Vector ripple_at(const Matrix& points) {
  Vector values(points.rows());
  for (Index i = 0; i < values.size(); ++i)
    values(i) = 3 + std::sin(points(i, 0)) * std::cos(points(i, 1) / 2);
  return values;
}

TEST(RadialUnits, RespondAsTheirFormulasSay) {
  const Matrix points = Vector::LinSpaced(301, -7, 7);
  for (const Kernel kernel : {Kernel::gaussian, Kernel::matern52, Kernel::matern32, Kernel::exponential}) {
    const Matrix responses = unit_responses({kernel}, points, Matrix{{0.25}});
    for (Index i = 0; i < points.rows(); ++i) {
      const double d = std::abs(points(i) - 0.25);
      const std::array wanted{std::exp(-d * d), (1 + d + d * d / 3) * std::exp(-d), (1 + d) * std::exp(-d),
                              std::exp(-d)};
      ASSERT_NEAR(responses(i) / wanted[static_cast<int>(kernel)], 1, 1e-14) << d;
    }
  }
}

TEST(BorderedCholesky, SolvesEverySizeAndRefusesWhatIsNotDefinite) {
  for (Index size = 1; size < 20; ++size) {
    const Matrix points = spiral_points(size);
    const Matrix matrix = unit_responses(Kernels(2, Kernel::exponential), points, points);
    const Vector right = ripple_at(points);
    EXPECT_LT((matrix.lazyProduct(solve_definite(matrix, right)) - right).norm(), 1e-12) << size;
  }
  EXPECT_EQ(solve_definite(Matrix{{1, 2}, {2, 1}}, Vector::Ones(2)).size(), 0);
}

TEST(RadialSmoother, LeavesPointsOutAsASecondFitWould) {
  const Kernels kernels{Kernel::matern52, Kernel::gaussian};
  const Matrix points = spiral_points(30);
  const Vector values = ripple_at(points);
  const RadialSmoother whole(kernels, points, values, 1e-4);
  for (const Index out : {1, 5}) {
    const RadialSmoother rest(kernels, points.bottomRows(30 - out), values.tail(30 - out), 1e-4);
    std::vector<Index> rows{0, 1, 2, 3, 4};
    rows.resize(out);
    EXPECT_LT((whole.misses_without(rows) - (values.head(out) - rest.network()(points.topRows(out)))).norm(),
              1e-9);
  }
}

TEST(RadialTraining, GrowsOnlyUntilItsGoal) {
  const Matrix points = spiral_points(60) / 2;
  const Vector values = ripple_at(2 * points);
  const TrainedRadial grown = grow_network(Kernels(2, Kernel::gaussian), points, points, values, {1e-4});
  EXPECT_NEAR((grown.network(points) - values).squaredNorm(), grown.errors.back(), 1e-10);
  EXPECT_LE(grown.errors.back(), 1e-4);
  EXPECT_GT(grown.errors[grown.steps - 2], 1e-4);
}

TEST(RadialTraining, OnlineKMeansFindsTheClusters) {
  const Matrix points{{0.0}, {0.1}, {0.2}, {3.0}, {3.1}, {3.2}};
  const Matrix centres = cluster_network(points, Vector{{1, 2, 1, 5, 7, 6}}, 2, 1).network.centres;
  EXPECT_NEAR(centres.minCoeff(), 0.1, 0.02);
  EXPECT_NEAR(centres.maxCoeff(), 3.1, 0.02);
}

TEST(Perceptron, PropagatesTrueSlopesAndLearnsByEitherDescent) {
  const Matrix points = spiral_points(40);
  const Vector values = ripple_at(points);
  for (const auto descent :
       {PerceptronOptions::Descent::adam, PerceptronOptions::Descent::levenberg_marquardt}) {
    const auto [network, errors] = train_perceptron(
        points, values, {.descent = descent, .hidden_units = 6, .goal = 0.02, .most_steps = 20000});
    EXPECT_LE((network(points) - values).squaredNorm(), 0.02);
    Matrix slopes;
    const Vector outputs = network(points, &slopes);
    for (Index k = 0; k < slopes.cols(); ++k) {
      const Perceptron nudged{network.parameters + 1e-7 * Vector::Unit(slopes.cols(), k)};
      EXPECT_LT(((nudged(points) - outputs) / 1e-7 - slopes.col(k)).norm(), 1e-4);
    }
  }
}

}  // namespace
}  // namespace heavyspot::learn
