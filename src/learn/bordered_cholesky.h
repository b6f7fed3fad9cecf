#pragma once

#include "core/matrix.h"

namespace heavyspot::learn {

/// `count` rounded up to the rows that the vector loops take at a time.
[[nodiscard]] constexpr Index padded(Index count) { return (count + 7) / 8 * 8; }

/// A positive definite matrix A with further rows B beneath it. Factoring gives L, with L Lᵀ = A, and B L⁻ᵀ
/// in the same pass. A search factors hundreds of small matrices, and this is several times as quick as Eigen
/// built for any x86-64.
class BorderedCholesky {
 public:
  /// Below this many rows the border must be upper triangular, as the identity is.
  static constexpr Index full_rows = 2;

  BorderedCholesky(Index size, Index border_rows);

  /// Fill the lower triangle. Columns run on to `padded(size)` rows, and what is written there is ignored.
  [[nodiscard]] auto square() { return all_.topLeftCorner(size_, size_); }
  [[nodiscard]] auto border() { return all_.block(padded(size_), 0, border_rows_, size_); }

  /// False if A is not positive definite to working precision.
  [[nodiscard]] bool factor();
  /// L⁻ᵀ `half`. Of a factored row b of the border, this is A⁻¹ b.
  [[nodiscard]] Vector finish_solving(Vector half) const;

 private:
  Index size_;
  Index border_rows_;
  Matrix all_;
};

/// A⁻¹ `right`, or an empty vector if A is not positive definite.
[[nodiscard]] Vector solve_definite(const Matrix& lower_triangle, const Vector& right);

/// The lower triangle of columnsᵀ columns.
[[nodiscard]] Matrix column_products(const Matrix& columns);

}  // namespace heavyspot::learn
