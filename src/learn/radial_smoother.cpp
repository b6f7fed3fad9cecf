#include "learn/radial_smoother.h"

#include <cmath>

#include "learn/bordered_cholesky.h"

namespace heavyspot::learn {
namespace {

/// The factored system. Its border holds ones, the targets and, if asked for, the identity.
struct WhitenedTargets {
  BorderedCholesky system;
  bool is_solved = false;
  Vector ones;    ///< L⁻¹ 1
  Vector misses;  ///< L⁻¹ (targets − bias)
  double bias = 0;

  WhitenedTargets(const Kernels& kernels, const Matrix& points, const Vector& targets, double ridge,
                  bool with_identity)
      : system(points.rows(), 2 + (with_identity ? points.rows() : 0)) {
    fill_with_responses(system, kernels, points);
    system.square().diagonal().array() += ridge;
    const double mean = targets.mean();
    system.border().row(0).setOnes();
    system.border().row(1) = targets.array() - mean;
    if (with_identity) system.border().bottomRows(points.rows()).setIdentity();
    is_solved = system.factor();
    ones = system.border().row(0);
    misses = system.border().row(1);
    const double shift = ones.dot(misses) / ones.squaredNorm();
    misses -= shift * ones;
    bias = mean + shift;
  }
};

}  // namespace

double surprise(const Kernels& kernels, const Matrix& points, const Vector& targets, double ridge) {
  WhitenedTargets solved(kernels, points, targets, ridge, false);
  if (!solved.is_solved) return HUGE_VAL;
  return 0.5 * (points.rows() - 1) * std::log(solved.misses.squaredNorm() + 1e-300) +
         solved.system.square().diagonal().array().log().sum() + std::log(solved.ones.norm());
}

RadialSmoother::RadialSmoother(const Kernels& kernels, const Matrix& points, const Vector& targets,
                               double ridge) {
  WhitenedTargets solved(kernels, points, targets, ridge, true);
  if (!solved.is_solved) return;
  network_ = {kernels, points, solved.system.finish_solving(solved.misses), solved.bias};
  root_ = solved.system.border().bottomRows(points.rows()).transpose();
  const Vector along_bias = solved.ones.normalized();
  for (auto column : root_.colwise()) column -= along_bias.dot(column) * along_bias;
}

Vector RadialSmoother::misses_without(const std::vector<Index>& rows) const {
  if (rows.size() == 1)
    return Vector::Constant(1, network_.weights(rows[0]) / root_.col(rows[0]).squaredNorm());
  Matrix block = column_products(root_(Eigen::all, rows));
  // Squaring the root can round a nearly singular block below zero.
  for (double nudge = 1e-15; nudge < 1; nudge *= 10) {
    Vector misses = solve_definite(block, network_.weights(rows));
    if (misses.size() > 0) return misses;
    block.diagonal() *= 1 + nudge;
  }
  return Vector::Constant(std::ssize(rows), HUGE_VAL);
}

}  // namespace heavyspot::learn
