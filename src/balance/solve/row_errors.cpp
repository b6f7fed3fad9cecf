#include "balance/solve/row_errors.h"

#include <algorithm>
#include <cmath>

namespace heavyspot {

ComplexVector with_as_found(const ComplexVector& weights) {
  ComplexVector mix = ComplexVector::Ones(weights.size() + 1);
  mix.tail(weights.size()) = weights;
  return mix;
}

Eigen::Matrix2d own_covariance(const Sensitivity& machine, Index row, const ComplexVector& mix) {
  Eigen::Matrix2d sum = Eigen::Matrix2d::Zero();
  if (machine.row_covariance.empty()) return sum;
  const auto times = [&](Index j) {
    return Eigen::Matrix2d{{mix(j).real(), -mix(j).imag()}, {mix(j).imag(), mix(j).real()}};
  };
  for (Index j = 0; j < mix.size(); ++j) {
    for (Index k = 0; k < mix.size(); ++k) {
      sum += times(j) * machine.row_covariance[row].block<2, 2>(2 * j, 2 * k) * times(k).transpose();
    }
  }
  return sum;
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
