#pragma once

#include <complex>
#include <vector>

#include "core/matrix.h"

namespace heavyspot {

/// A square matrix whose entries lie within `reach` of the diagonal.
class BandMatrix {
 public:
  BandMatrix() = default;
  BandMatrix(Index size, Index reach) : reach_(reach), rows_(Matrix::Zero(2 * reach + 1, size)) {}

  [[nodiscard]] Index size() const { return rows_.cols(); }
  [[nodiscard]] Index reach() const { return reach_; }
  [[nodiscard]] Index first_column(Index row) const { return std::max<Index>(row - reach_, 0); }
  [[nodiscard]] Index end_column(Index row) const { return std::min(row + reach_ + 1, size()); }

  [[nodiscard]] double& operator()(Index row, Index column) { return rows_(column - row + reach_, row); }
  [[nodiscard]] double operator()(Index row, Index column) const { return rows_(column - row + reach_, row); }

  /// The stored entries, a row of the matrix to a column. Matrices of one size and reach combine through it.
  [[nodiscard]] Matrix& entries() { return rows_; }
  [[nodiscard]] const Matrix& entries() const { return rows_; }

  /// sum += factor × this × x
  void add_product(double factor, const double* x, double* sum) const;
  [[nodiscard]] Matrix operator*(const Matrix& columns) const;

 private:
  Index reach_ = 0;
  Matrix rows_;
};

/// A small full matrix, laid out as `BandMatrix::entries`.
template <class Square>
[[nodiscard]] Square band_entries(const Square& full) {
  const Index size = full.rows();
  Square entries = Square::Zero(2 * size - 1, size);
  for (Index row = 0; row < size; ++row) entries.col(row).segment(size - 1 - row, size) = full.row(row);
  return entries;
}

/// Gaussian elimination with row exchanges, in time proportional to the size. For double and complex.
template <class Scalar>
class BandSolver {
 public:
  using Entries = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic>;

  /// Takes an expression laid out as `BandMatrix::entries`. Throws CannotAnswer if the matrix is singular.
  template <class Expression>
  void factorise(const Expression& entries) {
    reach_ = entries.rows() / 2;
    rows_.resize(3 * reach_ + 1, entries.cols());
    rows_.topRows(entries.rows()) = entries;
    rows_.bottomRows(reach_).setZero();
    eliminate();
  }

  /// Turns a right-hand side into the solution.
  void solve(Scalar* x) const;

 private:
  void eliminate();

  Index reach_ = 0;
  Entries rows_;  ///< Row exchanges widen the upper triangle by `reach_`
  Entries multipliers_;
  std::vector<Index> exchanged_with_;
  std::vector<Index> upper_width_;
};

}  // namespace heavyspot
