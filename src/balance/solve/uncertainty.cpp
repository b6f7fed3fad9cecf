#include "balance/solve/uncertainty.h"

#include <algorithm>
#include <random>

#include "balance/solve/cholesky.h"
#include "core/statistics.h"

namespace heavyspot {
namespace {

/// A radius is wanted to two digits, so the draws need not be solved to nine.
constexpr double tolerance_of_draws = 1e-5;

class Normals {
 public:
  Vector next(Index count) {
    return Vector::NullaryExpr(count, [&] { return normal_(engine_); });
  }

 private:
  std::mt19937_64 engine_{21940};
  std::normal_distribution<double> normal_;
};

}  // namespace

std::vector<Residuals> plausible_machines(const Sensitivity& machine) {
  if (machine.row_covariance.empty() && machine.shared_errors.empty()) return {};
  const Index planes = machine.influence.cols();
  const double work = machine.influence.rows() * square(planes + 1.0);
  const auto count = static_cast<std::size_t>(std::clamp(5e4 / work, 100.0, 500.0));
  std::vector<Residuals> machines(count, {machine.influence, machine.as_found});
  Normals normals;
  for (Index i = 0; i < std::ssize(machine.row_covariance); ++i) {
    Matrix root = machine.row_covariance[i];
    factor_semidefinite(root);
    root.triangularView<Eigen::StrictlyUpper>().setZero();
    for (Residuals& drawn : machines) {
      const ComplexVector error = paired(root * normals.next(root.cols()));
      drawn.offset(i) += error(0);
      drawn.matrix.row(i) += error.tail(planes).transpose();
    }
  }
  for (Residuals& drawn : machines) {
    const Vector causes = normals.next(std::ssize(machine.shared_errors));
    for (Index k = 0; k < causes.size(); ++k) {
      drawn.offset += causes(k) * machine.shared_errors[k].col(0);
      drawn.matrix += causes(k) * machine.shared_errors[k].rightCols(planes);
    }
  }
  return machines;
}

std::vector<ComplexVector> plausible_weights(Problem problem, const std::vector<Residuals>& machines,
                                             const Progress& progress) {
  problem.tolerance = tolerance_of_draws;
  std::vector<ComplexVector> weights;
  weights.reserve(machines.size());
  for (const Residuals& drawn : machines) {
    progress("Finding the uncertainty", 1.0 * weights.size() / machines.size());
    weights.push_back(optimise(problem, drawn));
  }
  return weights;
}

double radius95(const std::vector<ComplexVector>& samples, const ComplexVector& centre,
                const ComplexVector& mix) {
  if (samples.empty()) return 0;
  std::vector<double> distances;
  distances.reserve(samples.size());
  for (const ComplexVector& sample : samples)
    distances.push_back(std::abs((sample - centre).cwiseProduct(mix).sum()));
  return quantile(std::move(distances), 0.95);
}

}  // namespace heavyspot
