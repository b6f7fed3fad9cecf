#include "balance/solve/cholesky.h"

#include <cmath>

namespace heavyspot {

void factor_semidefinite(Matrix& matrix) {
  const Index size = matrix.rows();
  for (Index j = 0; j < size; ++j) {
    const double whole = matrix(j, j);
    auto column = matrix.col(j).tail(size - j);
    column.noalias() -= matrix.bottomLeftCorner(size - j, j) * matrix.row(j).head(j).transpose();
    column *= column(0) > 1e-14 * whole && whole > 0 ? 1 / std::sqrt(column(0)) : 0;
    matrix.col(j).head(j).setZero();
  }
}

void solve_factored(const Matrix& lower, Vector& right) {
  const Index size = lower.rows();
  const auto over_pivot = [&](double value, Index j) { return lower(j, j) > 0 ? value / lower(j, j) : 0; };
  for (Index j = 0; j < size; ++j) {
    right(j) = over_pivot(right(j), j);
    right.tail(size - j - 1) -= right(j) * lower.col(j).tail(size - j - 1);
  }
  for (Index j = size - 1; j >= 0; --j) {
    right(j) = over_pivot(right(j) - lower.col(j).tail(size - j - 1).dot(right.tail(size - j - 1)), j);
  }
}

}  // namespace heavyspot
