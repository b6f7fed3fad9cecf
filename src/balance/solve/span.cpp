#include "balance/solve/span.h"

#include <vector>

namespace heavyspot {
namespace {

/// sum += factor × values. With GCC 12, Eigen's expression for this is several times slower.
void add_multiple(std::complex<double> factor, const std::complex<double>* values, std::complex<double>* sum,
                  Index count) {
  const double re = factor.real();
  const double im = factor.imag();
  for (Index i = 0; i < count; ++i) {
    sum[i] += std::complex(re * values[i].real() - im * values[i].imag(),
                           re * values[i].imag() + im * values[i].real());
  }
}

}  // namespace

Span::Span(Index length, Index most_columns)
    : basis_(length, most_columns), recipe_(ComplexMatrix::Zero(most_columns, most_columns)) {}

Span::Parts Span::split(const ComplexVector& column) const {
  Parts parts{ComplexVector::Zero(size_), column};
  for (int pass = 0; pass < 2; ++pass) {
    for (Index k = 0; k < size_; ++k) {
      const std::complex<double> share = basis_.col(k).dot(parts.own);
      add_multiple(-share, basis_.col(k).data(), parts.own.data(), column.size());
      add_multiple(share, recipe_.col(k).data(), parts.mix.data(), k + 1);
    }
    // Where most of the column has cancelled, a second pass removes what rounding left of the first.
    if (parts.own.squaredNorm() > 0.01 * column.squaredNorm()) break;
  }
  return parts;
}

void Span::add(const Parts& parts) {
  const double scale = 1 / parts.own.norm();
  basis_.col(size_) = scale * parts.own;
  recipe_.col(size_).head(size_) = -scale * parts.mix;
  recipe_(size_, size_) = scale;
  ++size_;
}

void Span::include(const ComplexVector& column) {
  const Parts parts = split(column);
  if (parts.own.norm() > rounding_share * column.norm()) add(parts);
}

Vector interleaved(const ComplexVector& values) {
  return Vector::Map(reinterpret_cast<const double*>(values.data()), 2 * values.size());
}

ComplexVector paired(const Vector& parts) {
  ComplexVector values(parts.size() / 2);
  for (Index i = 0; i < values.size(); ++i) values(i) = {parts(2 * i), parts(2 * i + 1)};
  return values;
}

ComplexVector Residuals::at(const ComplexVector& x) const {
  ComplexVector values = offset;
  for (Index j = 0; j < x.size(); ++j) add_multiple(x(j), matrix.col(j).data(), values.data(), size());
  return values;
}

Residuals Residuals::along(const ComplexVector& origin, const ComplexMatrix& directions) const {
  Residuals moved{ComplexMatrix::Zero(size(), directions.cols()), at(origin)};
  for (Index k = 0; k < directions.cols(); ++k) {
    for (Index j = 0; j < directions.rows(); ++j) {
      if (directions(j, k) != 0.0)
        add_multiple(directions(j, k), matrix.col(j).data(), moved.matrix.col(k).data(), size());
    }
  }
  return moved;
}

Residuals Residuals::followed_by(const Residuals& more) const {
  Residuals both{ComplexMatrix(size() + more.size(), matrix.cols()), ComplexVector(size() + more.size())};
  both.matrix.topRows(size()) = matrix;
  both.matrix.bottomRows(more.size()) = more.matrix;
  both.offset.head(size()) = offset;
  both.offset.tail(more.size()) = more.offset;
  return both;
}

Residuals Residuals::weighted(const Vector& factors) const {
  const Index count = (factors.array() != 0).count();
  Residuals kept{ComplexMatrix(count, matrix.cols()), ComplexVector(count)};
  for (Index i = 0, k = 0; i < size(); ++i) {
    if (factors(i) == 0) continue;
    kept.matrix.row(k) = factors(i) * matrix.row(i);
    kept.offset(k++) = factors(i) * offset(i);
  }
  return kept;
}

LeastSquares least_squares(const Residuals& residuals) {
  const Index unknowns = residuals.matrix.cols();
  Span range(residuals.size(), unknowns);
  Span idle(unknowns, unknowns);
  std::vector<Index> kept;
  const auto opposite_of = [&](const ComplexVector& mix) {
    ComplexVector x = ComplexVector::Zero(unknowns);
    for (Index k = 0; k < mix.size(); ++k) x(kept[k]) = -mix(k);
    return x;
  };
  for (Index j = 0; j < unknowns; ++j) {
    const Span::Parts parts = range.split(residuals.matrix.col(j));
    if (parts.own.norm() > rounding_share * residuals.matrix.col(j).norm()) {
      range.add(parts);
      kept.push_back(j);
    } else {
      idle.add(idle.split(opposite_of(parts.mix) + ComplexVector::Unit(unknowns, j)));
    }
  }
  return {idle.split(opposite_of(range.split(residuals.offset).mix)).own, idle.basis()};
}

}  // namespace heavyspot
