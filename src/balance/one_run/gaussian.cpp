#include "balance/one_run/gaussian.h"

#include <complex>

#include "balance/known_unbalance.h"
#include "balance/solve/cholesky.h"

namespace heavyspot::one_run {

LinearGaussian::LinearGaussian(Matrix effects)
    : effects_(std::move(effects)), root_(effects_ * effects_.transpose()) {
  root_.diagonal().array() += 1;
  factor_semidefinite(root_);
}

Vector LinearGaussian::weigh(Vector data) const {
  solve_factored(root_, data);
  return data;
}

Vector LinearGaussian::solve(const Vector& data) const {
  return effects_.transpose().lazyProduct(weigh(data));
}

// Joseph's form: a sum of squares, where the prior's covariance less the data's would cancel to nothing.
Matrix LinearGaussian::covariance(const Matrix& map) const {
  Matrix parts(effects_.rows() + effects_.cols(), map.rows());
  for (Index k = 0; k < map.rows(); ++k) {
    const Vector gain = weigh(effects_.lazyProduct(map.row(k).transpose()));
    parts.col(k) << gain, map.row(k).transpose() - effects_.transpose().lazyProduct(gain);
  }
  return parts.transpose().lazyProduct(parts);
}

Matrix in_real_parts(const ComplexMatrix& matrix) {
  Matrix parts(2 * matrix.rows(), 2 * matrix.cols());
  for (Index j = 0; j < matrix.cols(); ++j) {
    parts.col(2 * j) = split_rows(matrix.col(j));
    parts.col(2 * j + 1) = split_rows(std::complex<double>(0, 1) * matrix.col(j));
  }
  return parts;
}

}  // namespace heavyspot::one_run
