#include "balance/solve/row_errors.h"

#include <algorithm>
#include <cmath>

#include "balance/solve/span.h"

namespace heavyspot {

ComplexVector with_as_found(const ComplexVector& weights) {
  ComplexVector mix = ComplexVector::Ones(weights.size() + 1);
  mix.tail(weights.size()) = weights;
  return mix;
}

Eigen::Matrix2d own_covariance(const Sensitivity& machine, Index row, const ComplexVector& mix) {
  if (machine.row_covariance.empty()) return Eigen::Matrix2d::Zero();
  const Vector real_slope = interleaved(mix.conjugate());
  const Vector imaginary_slope = interleaved(Phasor(0, 1) * mix.conjugate());
  const Vector with_real = machine.row_covariance[row] * real_slope;
  const Vector with_imaginary = machine.row_covariance[row] * imaginary_slope;
  const double between = with_real.dot(imaginary_slope);
  return Eigen::Matrix2d{{with_real.dot(real_slope), between},
                         {between, with_imaginary.dot(imaginary_slope)}};
}

Eigen::Matrix2d full_covariance(const Sensitivity& machine, Index row, const ComplexVector& mix) {
  Eigen::Matrix2d sum = own_covariance(machine, row, mix);
  for (const ComplexMatrix& error : machine.shared_errors) {
    const Phasor change = error.row(row).transpose().cwiseProduct(mix).sum();
    const Eigen::Vector2d parts(change.real(), change.imag());
    sum += parts * parts.transpose();
  }
  return sum;
}

double radius95(const Eigen::Matrix2d& covariance) {
  const double mean = covariance.trace() / 2;
  const double spread = std::hypot((covariance(0, 0) - covariance(1, 1)) / 2, covariance(0, 1));
  if (mean <= 0) return 0;
  // From 1.96 σ for an error along a line to 2.448 σ for a round one.
  const double roundness = std::max(0.0, mean - spread) / (mean + spread);
  return std::sqrt(mean + spread) * (1.96 + 0.488 * std::pow(roundness, 1.35));
}

}  // namespace heavyspot
