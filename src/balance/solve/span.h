#pragma once

#include "core/matrix.h"

namespace heavyspot {

/// The space of some columns, grown one column at a time by Gram-Schmidt.
class Span {
 public:
  /// column = (the columns so far) × `mix` + `own`, with `own` at right angles to them all.
  struct Parts {
    ComplexVector mix;
    ComplexVector own;
  };

  Span(Index length, Index most_columns);

  [[nodiscard]] Parts split(const ComplexVector& column) const;
  /// Adds the column that was split into `parts`. Its own part must not be zero.
  void add(const Parts& parts);
  /// Adds `column` unless the span holds it already, to within rounding.
  void include(const ComplexVector& column);

  [[nodiscard]] Index size() const { return size_; }
  /// Orthonormal columns.
  [[nodiscard]] ComplexMatrix basis() const { return basis_.leftCols(size_); }
  /// R⁻¹, where the columns are basis × R.
  [[nodiscard]] ComplexMatrix recipe() const { return recipe_.topLeftCorner(size_, size_); }

 private:
  ComplexMatrix basis_;
  ComplexMatrix recipe_;
  Index size_ = 0;
};

/// Less of a column than this share is rounding error.
inline constexpr double rounding_share = 1e-9;

/// (Re z₁, Im z₁, Re z₂, …), and back.
[[nodiscard]] Vector interleaved(const ComplexVector& values);
[[nodiscard]] ComplexVector paired(const Vector& parts);

/// offset + matrix × x
struct Residuals {
  ComplexMatrix matrix;
  ComplexVector offset;

  [[nodiscard]] Index size() const { return offset.size(); }
  [[nodiscard]] ComplexVector at(const ComplexVector& x) const;
  /// The same residuals in z, where x = origin + directions × z.
  [[nodiscard]] Residuals along(const ComplexVector& origin, const ComplexMatrix& directions) const;
  /// These rows and then those of `more`.
  [[nodiscard]] Residuals followed_by(const Residuals& more) const;
  /// The rows whose factor is not zero, each times its factor.
  [[nodiscard]] Residuals weighted(const Vector& factors) const;
};

struct LeastSquares {
  ComplexVector x;           ///< The shortest of the best
  ComplexMatrix null_space;  ///< Orthonormal directions in which x changes no residual
};
[[nodiscard]] LeastSquares least_squares(const Residuals& residuals);

}  // namespace heavyspot
