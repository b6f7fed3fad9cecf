#include "balance/solve/cholesky.h"

#include <cmath>

namespace heavyspot {
namespace {

/// With fewer terms than this, Eigen's set-up costs more than plain loops.
constexpr Index terms_worth_a_product = 100;

}  // namespace

void factor_semidefinite(Matrix& matrix) {
  const Index size = matrix.rows();
  for (Index j = 0; j < size; ++j) {
    const double whole = matrix(j, j);
    if (j * (size - j) >= terms_worth_a_product) {
      matrix.col(j).tail(size - j).noalias() -=
          matrix.bottomLeftCorner(size - j, j) * matrix.row(j).head(j).transpose();
    } else {
      for (Index i = j; i < size; ++i) {
        double entry = matrix(i, j);
        for (Index k = 0; k < j; ++k) entry -= matrix(i, k) * matrix(j, k);
        matrix(i, j) = entry;
      }
    }
    const double scale = matrix(j, j) > 1e-14 * whole && whole > 0 ? 1 / std::sqrt(matrix(j, j)) : 0;
    for (Index i = j; i < size; ++i) matrix(i, j) *= scale;
  }
}

void solve_factored(const Matrix& lower, Vector& right) {
  const Index size = lower.rows();
  const auto per_pivot = [&](Index j) { return lower(j, j) > 0 ? 1 / lower(j, j) : 0; };
  for (Index j = 0; j < size; ++j) {
    double value = right(j);
    for (Index k = 0; k < j; ++k) value -= lower(j, k) * right(k);
    right(j) = value * per_pivot(j);
  }
  for (Index j = size - 1; j >= 0; --j) {
    double value = right(j);
    for (Index k = size - 1; k > j; --k) value -= lower(k, j) * right(k);
    right(j) = value * per_pivot(j);
  }
}

Matrix inverse_of_factored(const Matrix& lower) {
  Matrix inverse(lower.rows(), lower.cols());
  for (Index j = 0; j < lower.cols(); ++j) {
    Vector column = Vector::Unit(lower.rows(), j);
    solve_factored(lower, column);
    inverse.col(j) = column;
  }
  return inverse;
}

}  // namespace heavyspot
