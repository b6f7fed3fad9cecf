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

/// A shaft with no pedestal has this reach.
constexpr Index plain_reach = 7;

/// Calls `work` with 0 to count − 1. The usual count is written out, as such short loops are mostly overhead.
template <class Work>
[[gnu::always_inline]] inline void repeat(Index count, const Work& work) {
  if (count == plain_reach) {
#pragma GCC unroll 7
    for (Index i = 0; i < plain_reach; ++i) work(i);
  } else {
    for (Index i = 0; i < count; ++i) work(i);
  }
}

template <class Scalar>
[[gnu::always_inline]] inline void subtract_multiple(Scalar multiplier, const Scalar* __restrict from,
                                                     Scalar* __restrict row, Index count) {
  repeat(count, [=](Index j) { row[j] -= times(multiplier, from[j]); });
}

/// How many rows down the next pivot lies. An exchange widens the band, so it is made only for an entry far
/// larger than the two diagonal entries that it couples: a test that the units of the freedoms do not sway.
template <class Scalar>
Index pivot_offset(const Scalar* diagonal, Index below, Index down) {
  const double limit = 100 * bulk(*diagonal);
  Index best = 0;
  double largest = bulk(*diagonal);
  for (Index i = 1; i <= below; ++i) {
    const double size = bulk(diagonal[i * down]);
    if (size * size <= limit * bulk(diagonal[i * down + i]) || size <= largest) continue;
    largest = size;
    best = i;
  }
  if (largest > 0 && std::isfinite(largest)) return best;
  throw CannotAnswer(code::out_of_range,
                     "the rotor's equations have no solution: check that its bearings hold it in both "
                     "directions, and the sizes and units of its values");
}

}  // namespace

void BandMatrix::add_product(double factor, const double* x, double* sum) const {
  constexpr Index plain_width = 2 * plain_reach + 1;
  using PlainRow = Eigen::Vector<double, plain_width>;
  for (Index row = 0; row < size(); ++row) {
    const Index first = first_column(row);
    const Index count = end_column(row) - first;
    const double* const entries = &rows_(first - row + reach_, row);
    sum[row] +=
        factor * (count == plain_width ? PlainRow::Map(entries).dot(PlainRow::Map(x + first))
                                       : Vector::Map(entries, count).dot(Vector::Map(x + first, count)));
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
    const Index best = pivot_offset(pivot, below, down);
    last_column = std::min(std::max(last_column, k + best + reach_), size - 1);
    const Index width = last_column - k;
    if (best != 0) std::swap_ranges(pivot, pivot + width + 1, pivot + best * down);
    exchanged_with_[k] = k + best;
    upper_width_[k] = width;
    *pivot = reciprocal(*pivot);
    const Scalar inverse = *pivot;
    Scalar* const multipliers = multipliers_.col(k).data();
    repeat(below, [=](Index i) {
      Scalar* const row = pivot + (i + 1) * down;
      const Scalar multiplier = multipliers[i] = times(*row, inverse);
      if (multiplier != Scalar(0)) subtract_multiple(multiplier, pivot + 1, row + 1, width);
    });
  }
}

template <class Scalar>
void BandSolver<Scalar>::solve(Scalar* x) const {
  const Index size = rows_.cols();
  for (Index k = 0; k < size; ++k) {
    if (exchanged_with_[k] != k) std::swap(x[k], x[exchanged_with_[k]]);
    const Scalar known = x[k];
    const Scalar* const multipliers = multipliers_.col(k).data();
    repeat(std::min(reach_, size - 1 - k), [=](Index i) { x[k + 1 + i] -= times(multipliers[i], known); });
  }
  for (Index k = size - 1; k >= 0; --k) {
    const Scalar* const row = &rows_(reach_, k);
    const Index width = upper_width_[k];
    Scalar rest = x[k];
    // The newest unknown comes last, as each step must wait for it.
    repeat(width, [&](Index i) { rest -= times(row[width - i], x[k + width - i]); });
    x[k] = times(rest, *row);
  }
}

template class BandSolver<double>;
template class BandSolver<std::complex<double>>;

}  // namespace heavyspot
