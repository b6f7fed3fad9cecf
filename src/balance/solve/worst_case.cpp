#include "balance/solve/worst_case.h"

#include <algorithm>
#include <cmath>

#include "balance/solve/row_errors.h"

namespace heavyspot {
namespace {

/// √(−2 ln 0.05): the ellipse of this many standard deviations holds 95 %.
constexpr double ellipse95 = 2.4477468306808166;
constexpr double close_enough = 1e-6;
constexpr int most_exchanges = 100;

/// The direction in which the ellipse about `centre` reaches farthest from zero.
Eigen::Vector2d farthest_direction(Phasor centre, const Eigen::Matrix2d& covariance) {
  const Eigen::Vector2d middle(centre.real(), centre.imag());
  const double axis = std::atan2(2 * covariance(0, 1), covariance(0, 0) - covariance(1, 1)) / 2;
  // From the far end of the major axis, each step turns towards the point that the last one reached.
  Eigen::Vector2d direction(std::cos(axis), std::sin(axis));
  if (direction.dot(middle) < 0) direction = -direction;
  for (int count = 0; count < 200; ++count) {
    const Eigen::Vector2d pull = covariance * direction;
    if (!(pull.dot(direction) > 0)) break;
    const Eigen::Vector2d before = direction;
    direction = (middle + ellipse95 / std::sqrt(pull.dot(direction)) * pull).normalized();
    if ((direction - before).squaredNorm() < 1e-14) break;
  }
  return direction;
}

/// The likeliest error in a row of [as_found | influence] that takes its residual to the worst point.
ComplexVector worst_error(const Sensitivity& machine, Index row, const ComplexVector& mix, Phasor residual) {
  const Eigen::Matrix2d covariance = full_covariance(machine, row, mix);
  const Eigen::Vector2d direction = farthest_direction(residual, covariance);
  const Phasor towards(direction(0), direction(1));
  ComplexVector error = ComplexVector::Zero(mix.size());
  const double variance = direction.dot(covariance * direction);
  if (!(variance > 0)) return error;
  if (!machine.row_covariance.empty()) {
    const Vector slope = interleaved(towards * mix.conjugate());
    error = paired(machine.row_covariance[row] * slope);
  }
  for (const ComplexMatrix& shared : machine.shared_errors) {
    const ComplexVector change = shared.row(row).transpose();
    error += std::real(std::conj(towards) * change.cwiseProduct(mix).sum()) * change;
  }
  return ellipse95 / std::sqrt(variance) * error;
}

/// The machine as it would be if each row had its worst error for `weights`.
Residuals worst_rows(const Sensitivity& machine, const ComplexVector& weights) {
  Residuals rows{machine.influence, machine.as_found};
  const ComplexVector residuals = rows.at(weights);
  const ComplexVector mix = with_as_found(weights);
  for (Index i = 0; i < rows.size(); ++i) {
    const ComplexVector error = worst_error(machine, i, mix, residuals(i));
    rows.offset(i) += error(0);
    rows.matrix.row(i) += error.tail(weights.size()).transpose();
  }
  return rows;
}

Vector joined(const Vector& first, const Vector& second, const Vector& chosen) {
  Vector both(first.size() + (chosen.array() != 0).count());
  both.head(first.size()) = first;
  for (Index i = 0, k = first.size(); i < second.size(); ++i) {
    if (chosen(i) != 0) both(k++) = second(i);
  }
  return both;
}

}  // namespace

ComplexVector worst_residuals(const Sensitivity& machine, const ComplexVector& weights) {
  return worst_rows(machine, weights).at(weights);
}

// Min-max over a growing list of possible rows, to which each round adds the worst ones for the weights so
// far.
ComplexVector minimise_worst_case(const Problem& problem, const Sensitivity& machine) {
  Problem listed = problem;
  Residuals rows{machine.influence, machine.as_found};
  ComplexVector weights;
  for (int count = 0; count < most_exchanges; ++count) {
    weights = optimise(listed, rows);
    const ComplexVector values = rows.at(weights);
    const double peak = (1 + close_enough) * listed.size_of(values);
    const double share = (1 + close_enough) * std::max(1.0, listed.share_of_limits(values));
    const Residuals worst = worst_rows(machine, weights);
    const Vector sizes = worst.at(weights).cwiseAbs();
    const Vector outside = (sizes.cwiseProduct(problem.weights).array() > peak ||
                            sizes.cwiseProduct(problem.per_limit).array() > share)
                               .cast<double>();
    if (outside.sum() == 0) break;
    rows = rows.followed_by(worst.weighted(outside));
    listed.weights = joined(listed.weights, problem.weights, outside);
    listed.per_limit = joined(listed.per_limit, problem.per_limit, outside);
  }
  return weights;
}

}  // namespace heavyspot
