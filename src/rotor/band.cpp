#include "rotor/band.h"

#include <algorithm>
#include <cmath>

#include "core/errors.h"

namespace heavyspot {
namespace {

// std::complex guards every product against infinities, which makes these loops three times slower.
double times(double a, double b) { return a * b; }
std::complex<double> times(std::complex<double> a, std::complex<double> b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}
double reciprocal(double a) { return 1 / a; }
std::complex<double> reciprocal(std::complex<double> a) {
  return std::conj(a) / (a.real() * a.real() + a.imag() * a.imag());
}
double bulk(double a) { return std::abs(a); }
double bulk(std::complex<double> a) { return std::abs(a.real()) + std::abs(a.imag()); }

}  // namespace

void BandMatrix::add_product(double factor, const double* x, double* sum) const {
  for (Index row = 0; row < size(); ++row) {
    const Index first = first_column(row);
    const Index count = end_column(row) - first;
    sum[row] +=
        factor * rows_.col(row).segment(first - row + reach_, count).dot(Vector::Map(x + first, count));
  }
}

Matrix BandMatrix::operator*(const Matrix& columns) const {
  Matrix product = Matrix::Zero(size(), columns.cols());
  for (Index j = 0; j < columns.cols(); ++j) add_product(1, columns.col(j).data(), product.col(j).data());
  return product;
}

template <class Scalar>
void BandSolver<Scalar>::eliminate() {
  const Index size = rows_.cols();
  const Index down = rows_.rows() - 1;  // From an entry to the one below it
  multipliers_.resize(reach_, size);
  exchanged_with_.resize(size);
  upper_width_.resize(size);
  Index last_column = 0;
  for (Index k = 0; k < size; ++k) {
    Scalar* const pivot = &rows_(reach_, k);
    const Index below = std::min(reach_, size - 1 - k);
    // An exchange widens the band, so the diagonal is kept unless it is far the smaller.
    Index best = 0;
    double largest = 100 * bulk(*pivot);
    for (Index i = 1; i <= below; ++i) {
      if (bulk(pivot[i * down]) <= largest) continue;
      largest = bulk(pivot[i * down]);
      best = i;
    }
    if (!(largest > 0 && std::isfinite(largest))) {
      throw CannotAnswer(code::out_of_range,
                         "the rotor's equations have no solution: check that its bearings hold it in both "
                         "directions, and the sizes and units of its values");
    }
    last_column = std::min(std::max(last_column, k + best + reach_), size - 1);
    const Index width = last_column - k;
    if (best != 0) std::swap_ranges(pivot, pivot + width + 1, pivot + best * down);
    exchanged_with_[k] = k + best;
    upper_width_[k] = width;
    *pivot = reciprocal(*pivot);
    for (Index i = 1; i <= below; ++i) {
      Scalar* __restrict const row = pivot + i * down;
      const Scalar multiplier = multipliers_(i - 1, k) = times(*row, *pivot);
      if (multiplier == Scalar(0)) continue;
      for (Index j = 1; j <= width; ++j) row[j] -= times(multiplier, pivot[j]);
    }
  }
}

template <class Scalar>
void BandSolver<Scalar>::solve(Scalar* x) const {
  const Index size = rows_.cols();
  for (Index k = 0; k < size; ++k) {
    std::swap(x[k], x[exchanged_with_[k]]);
    const Scalar known = x[k];
    const Scalar* const multipliers = multipliers_.col(k).data();
    const Index below = std::min(reach_, size - 1 - k);
    for (Index i = 0; i < below; ++i) x[k + 1 + i] -= times(multipliers[i], known);
  }
  for (Index k = size - 1; k >= 0; --k) {
    const Scalar* const row = &rows_(reach_, k);
    Scalar rest = x[k];
    for (Index j = upper_width_[k]; j > 0; --j) rest -= times(row[j], x[k + j]);
    x[k] = times(rest, *row);
  }
}

template class BandSolver<double>;
template class BandSolver<std::complex<double>>;

}  // namespace heavyspot
