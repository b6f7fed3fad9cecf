#include "balance/solve/robust.h"

#include <algorithm>
#include <cmath>

#include "core/statistics.h"

namespace heavyspot {
namespace {

/// A residual of this many times the scale counts for nothing.
constexpr double bisquare_reach = 4;
/// The scale is at least this share of the median reading, so that a good fit rejects no good sensor.
constexpr double least_scale = 0.05;
constexpr int most_reweightings = 100;

double median_of_counted(const Vector& values, const Vector& weights) {
  std::vector<double> counted;
  for (Index i = 0; i < values.size(); ++i) {
    if (weights(i) != 0) counted.push_back(weights(i) * values(i));
  }
  return median(counted);
}

struct RobustStart {
  ComplexVector weights;
  double scale = HUGE_VAL;  ///< The rms residual for each row beyond the unknowns
};

RobustStart best_without_one_sensor(Problem plain, const Residuals& rows) {
  const Vector weights = plain.weights;
  RobustStart best{optimise(plain, rows)};
  for (Index sensor = 0; sensor < rows.size(); ++sensor) {
    if (plain.sensor_of[sensor] != sensor) continue;
    for (Index i = 0; i < rows.size(); ++i) plain.weights(i) = plain.sensor_of[i] == sensor ? 0 : weights(i);
    const Index spare = (plain.weights.array() != 0).count() - plain.directions.cols();
    if (spare < 1) continue;
    const ComplexVector fitted = optimise(plain, rows);
    const double scale = plain.size_of(rows.at(fitted)) / std::sqrt(spare);
    if (scale < best.scale) best = {fitted, scale};
  }
  return best;
}

}  // namespace

RobustFit fit_robustly(const Problem& problem, const Residuals& rows) {
  Problem plain = problem;
  plain.objective = Objective::least_squares;
  const RobustStart start = best_without_one_sensor(plain, rows);
  const double typical = median_of_counted(rows.offset.cwiseAbs(), problem.weights);
  const double reach = bisquare_reach * std::max({start.scale, least_scale * typical, 1e-12});
  RobustFit fit{start.weights};
  for (int count = 0; count < most_reweightings; ++count) {
    const Vector shares =
        (problem.weights / reach).cwiseAbs2().cwiseProduct(rows.at(fit.weights).cwiseAbs2());
    fit.trust = (1 - shares.array()).max(0);
    plain.weights = problem.weights.cwiseProduct(fit.trust);
    const ComplexVector before = fit.weights;
    fit.weights = optimise(plain, rows);
    if ((fit.weights - before).norm() <= std::sqrt(problem.tolerance) / 10 * before.norm()) break;
  }
  return fit;
}

Vector without_outsized_rows(const Vector& weights, const ComplexMatrix& influence) {
  const Vector sizes = influence.rowwise().norm();
  const double most = 2 * median_of_counted(sizes, weights);
  return most > 0 ? Vector(weights.cwiseMin(most * sizes.cwiseInverse())) : weights;
}

}  // namespace heavyspot
