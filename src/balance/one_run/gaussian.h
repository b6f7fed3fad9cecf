#pragma once

#include "core/matrix.h"

namespace heavyspot::one_run {

/// data = effects × unknowns + noise, where the unknowns and the noise are independent and standard normal.
class LinearGaussian {
 public:
  explicit LinearGaussian(Matrix effects);

  /// The likeliest unknowns.
  [[nodiscard]] Vector solve(const Vector& data) const;
  /// The least sum of squares of the unknowns and the noise.
  [[nodiscard]] double cost(const Vector& data) const { return data.dot(weigh(data)); }
  /// The covariance of `map` × unknowns, given the data.
  [[nodiscard]] Matrix covariance(const Matrix& map) const;

 private:
  [[nodiscard]] Vector weigh(Vector data) const;

  Matrix effects_;
  Matrix root_;  ///< Of the data's covariance
};

/// The real matrix that does to (Re, Im, Re, Im, …) what `matrix` does to complex numbers.
[[nodiscard]] Matrix in_real_parts(const ComplexMatrix& matrix);

}  // namespace heavyspot::one_run
