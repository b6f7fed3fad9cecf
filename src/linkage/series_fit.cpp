#include "linkage/series_fit.h"

#include "core/statistics.h"
#include "core/vector_code.h"

namespace heavyspot::linkage {
namespace {

constexpr std::size_t most_harmonics = 128;

std::size_t order_of(std::size_t term) { return (term + 1) / 2; }
bool is_sine(std::size_t term) { return term > 0 && term % 2 == 0; }

/// Cholesky's factor, in place in the lower triangle. False if the matrix is too nearly singular.
HEAVYSPOT_VECTOR_CLONES bool factorise(double* matrix, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) {
    double* row = matrix + i * size;
    for (std::size_t j = 0; j <= i; ++j) {
      const double* other = matrix + j * size;
      double sum = 0;
#pragma omp simd reduction(+ : sum)
      for (std::size_t k = 0; k < j; ++k) sum += row[k] * other[k];
      if (j == i && row[j] - sum < 1e-11 * row[j]) return false;
      row[j] = j < i ? (row[j] - sum) / other[j] : std::sqrt(row[j] - sum);
    }
  }
  return true;
}

}  // namespace

SeriesFit::SeriesFit(std::span<const Xy> points, std::span<const double> parameters)
    : count_(static_cast<double>(points.size())),
      harmonics_(std::clamp<std::size_t>(points.size(), 16, most_harmonics)),
      moments_(2 * harmonics_ + 1),
      projections_(2 * harmonics_ + 1) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Xy turn = towards(parameters[i]);
    Xy wave{1, 0};
    for (std::size_t k = 0; k < moments_.size(); ++k) {
      moments_[k] = moments_[k] + wave;
      if (k > 0 && k <= harmonics_) {
        projections_[2 * k - 1] = projections_[2 * k - 1] + wave.x * points[i];
        projections_[2 * k] = projections_[2 * k] + wave.y * points[i];
      }
      wave = turn.x * wave + turn.y * left_of(wave);
    }
    projections_[0] = projections_[0] + points[i];
    sum_of_squares_ += dot(points[i], points[i]);
  }
}

/// Σ of the product of two terms, by the product-to-sum rules. Needs `row` ≥ `column`.
double SeriesFit::product(std::size_t row, std::size_t column) const {
  const Xy sum = moments_[order_of(row) + order_of(column)];
  const Xy difference = moments_[order_of(row) - order_of(column)];
  if (is_sine(row)) return (is_sine(column) ? difference.x - sum.x : sum.y + difference.y) / 2;
  return (is_sine(column) ? sum.y - difference.y : difference.x + sum.x) / 2;
}

std::optional<SeriesFit::Curve> SeriesFit::with_cutoff(double cutoff) const {
  // Past four times the cut-off, a harmonic keeps under 0.002 % of its size.
  const std::size_t harmonics = std::min(harmonics_, static_cast<std::size_t>(4 * cutoff) + 4);
  const std::size_t size = 2 * harmonics + 1;
  std::vector<double> factor(size * size);
  double log_determinant = 0;  // Of the normal matrix over the penalty
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j <= i; ++j) factor[i * size + j] = product(i, j);
    const double k2 = square(static_cast<double>(order_of(i)));
    const double penalty = count_ / 2 * square(k2 * (k2 - 1) / square(square(cutoff)));
    factor[i * size + i] += penalty;
    if (penalty > 0) log_determinant -= std::log(penalty);
  }
  if (!factorise(factor.data(), size)) return std::nullopt;

  std::vector<Xy> terms = projections_;
  double unexplained = sum_of_squares_;
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < i; ++j) terms[i] = terms[i] - factor[i * size + j] * terms[j];
    terms[i] = 1 / factor[i * size + i] * terms[i];
    unexplained -= dot(terms[i], terms[i]);
    log_determinant += 2 * std::log(factor[i * size + i]);
  }
  const double variance = std::max(unexplained / (count_ - 3), 1e-13);
  Curve curve{std::vector<ClosedPath::Harmonic>(harmonics + 1), std::sqrt(variance),
              (count_ - 3) * std::log(variance) + log_determinant};
  for (std::size_t i = size; i-- > 0;) {
    terms[i] = 1 / factor[i * size + i] * terms[i];
    for (std::size_t j = 0; j < i; ++j) terms[j] = terms[j] - factor[i * size + j] * terms[i];
    ClosedPath::Harmonic& harmonic = curve.series[order_of(i)];
    (is_sine(i) ? harmonic.sine : harmonic.cosine) = terms[i];
  }
  return curve;
}

}  // namespace heavyspot::linkage
