#include "learn/radial_network.h"

#include <array>
#include <bit>
#include <cstdint>

#include "core/vector_code.h"
#include "learn/bordered_cholesky.h"
#include "learn/four.h"

namespace heavyspot::learn {
namespace {

constexpr auto reciprocal_factorials = [] {
  std::array<double, 13> terms{1};
  for (std::size_t k = 1; k < terms.size(); ++k) terms[k] = terms[k - 1] / static_cast<double>(k);
  return terms;
}();

/// exp(−x) to the last bit or two, as 2ᵏ exp(r) with |r| ≤ ½ ln 2.
[[gnu::always_inline]] inline double decay(double x) {
  constexpr double rounder = 0x1.8p52;
  constexpr double ln2_high = 0x1.62e42fefa3800p-1;
  constexpr double ln2_low = 0x1.ef35793c76730p-45;
  const double shifted = rounder - x * 1.4426950408889634;
  const double k = shifted - rounder;
  const double r = (-x - k * ln2_high) - k * ln2_low;
  // Even and odd powers apart halve the chain of dependent steps.
  const double r2 = r * r;
  double even = reciprocal_factorials[12];
  double odd = 0;
#pragma GCC unroll 6
  for (int n = 10; n >= 0; n -= 2) {
    even = even * r2 + reciprocal_factorials[n];
    odd = n == 10 ? reciprocal_factorials[11] : odd * r2 + reciprocal_factorials[n + 1];
  }
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(even + r * odd) +
                               (std::bit_cast<std::uint64_t>(shifted) << 52U));
}

constexpr Index points_at_once = 256;

/// The responses of the unit at row `unit` of `centres` to `count` points, at most `points_at_once`.
[[gnu::always_inline]] inline void respond_to_few(const Kernels& kernels, const Matrix& points, Index first,
                                                  Index count, const Matrix& centres, Index unit,
                                                  double* __restrict out) {
  double exponent[points_at_once];
#pragma omp simd
  for (Index i = 0; i < count; ++i) {
    exponent[i] = 0;
    out[i] = 1;
  }
  for (Index k = 0; k < std::ssize(kernels); ++k) {
    const double* along = &points(first, k);
    const double centre = centres(unit, k);
    if (kernels[k] == Kernel::gaussian) {
#pragma omp simd
      for (Index i = 0; i < count; ++i) exponent[i] += (along[i] - centre) * (along[i] - centre);
      continue;
    }
    const double linear = kernels[k] == Kernel::exponential ? 0 : 1;
    const double quadratic = kernels[k] == Kernel::matern52 ? 1.0 / 3 : 0;
#pragma omp simd
    for (Index i = 0; i < count; ++i) {
      const double distance = std::abs(along[i] - centre);
      exponent[i] += distance;
      out[i] *= 1 + distance * (linear + distance * quadratic);
    }
  }
  // Stopping at 1e-26 keeps later products clear of the slow subnormal numbers.
#pragma omp simd
  for (Index i = 0; i < count; ++i) exponent[i] = exponent[i] < 60 ? exponent[i] : 60;
#pragma omp simd
  for (Index i = 0; i < count; ++i) out[i] *= decay(exponent[i]);
}

/// Likewise to every point from `first` on.
HEAVYSPOT_VECTOR_CLONES void respond(const Kernels& kernels, const Matrix& points, Index first,
                                     const Matrix& centres, Index unit, double* out) {
  for (Index at = first; at < points.rows(); at += points_at_once) {
    respond_to_few(kernels, points, at, std::min(points_at_once, points.rows() - at), centres, unit,
                   out + (at - first));
  }
}

HEAVYSPOT_VECTOR_CLONES void add_units(const RadialNetwork& network, const Matrix& points, double* sums) {
  double responses[points_at_once];
  for (Index at = 0; at < points.rows(); at += points_at_once) {
    const Index count = std::min(points_at_once, points.rows() - at);
    for (Index unit = 0; unit < network.centres.rows(); ++unit) {
      respond_to_few(network.kernels, points, at, count, network.centres, unit, responses);
      add_multiple(sums + at, network.weights(unit), responses, count);
    }
  }
}

}  // namespace

Vector RadialNetwork::operator()(const Matrix& points) const {
  Vector values = Vector::Constant(points.rows(), bias);
  add_units(*this, points, values.data());
  return values;
}

Matrix unit_responses(const Kernels& kernels, const Matrix& points, const Matrix& centres) {
  Matrix responses(points.rows(), centres.rows());
  for (Index unit = 0; unit < centres.rows(); ++unit)
    respond(kernels, points, 0, centres, unit, &responses(0, unit));
  return responses;
}

void fill_with_responses(BorderedCholesky& system, const Kernels& kernels, const Matrix& points) {
  Matrix whole_vectors = Matrix::Zero(padded(points.rows()), points.cols());
  whole_vectors.topRows(points.rows()) = points;
  for (Index unit = 0; unit < points.rows(); ++unit) {
    const Index first = unit / 8 * 8;
    respond(kernels, whole_vectors, first, points, unit, &system.square()(first, unit));
  }
}

}  // namespace heavyspot::learn
