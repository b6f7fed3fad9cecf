#pragma once

#include "balance/sensitivity.h"

namespace heavyspot {

/// (1, w₁, w₂, …): what a row of [as_found | influence] is multiplied by to give its residual.
[[nodiscard]] ComplexVector with_as_found(const ComplexVector& weights);

/// The covariance of the real and imaginary parts of a row of [as_found | influence] times `mix`, from the
/// row's own errors alone.
[[nodiscard]] Eigen::Matrix2d own_covariance(const Sensitivity& machine, Index row, const ComplexVector& mix);

/// The same from all its errors.
[[nodiscard]] Eigen::Matrix2d full_covariance(const Sensitivity& machine, Index row,
                                              const ComplexVector& mix);

/// The radius that holds a normal error of this covariance 95 times in 100, to within 0.3 %.
[[nodiscard]] double radius95(const Eigen::Matrix2d& covariance);

}  // namespace heavyspot
