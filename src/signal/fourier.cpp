#include "signal/fourier.h"

#include <algorithm>
#include <array>

#include "core/units.h"
#include "core/vector_code.h"

// A function is inlined into one that is built for another processor only if it must be.
#define HEAVYSPOT_INLINE [[gnu::always_inline]] inline

namespace heavyspot {
namespace {

using LaneValue = Fourier::Value;
constexpr std::size_t fourier_lanes = Fourier::lanes;

HEAVYSPOT_INLINE LaneValue operator+(const LaneValue& a, const LaneValue& b) {
  return {a.re + b.re, a.im + b.im};
}
HEAVYSPOT_INLINE LaneValue operator-(const LaneValue& a, const LaneValue& b) {
  return {a.re - b.re, a.im - b.im};
}
HEAVYSPOT_INLINE LaneValue operator*(float a, const LaneValue& b) { return {a * b.re, a * b.im}; }
HEAVYSPOT_INLINE LaneValue over_i(const LaneValue& a) { return {a.im, -a.re}; }
HEAVYSPOT_INLINE LaneValue times_root(const LaneValue& a, const float* root) {
  return {a.re * root[0] - a.im * root[1], a.re * root[1] + a.im * root[0]};
}

/// The transform of `radix` values that lie `step` apart.
template <std::size_t radix>
HEAVYSPOT_INLINE void butterfly(const LaneValue* x, std::size_t step, LaneValue* y) {
  const LaneValue sum = x[step] + x[(radix - 1) * step];
  const LaneValue skew = over_i(x[step] - x[(radix - 1) * step]);
  if constexpr (radix == 2) {
    y[0] = x[0] + x[step], y[1] = x[0] - x[step];
  } else if constexpr (radix == 3) {
    const LaneValue even = x[0] - 0.5F * sum;
    const LaneValue odd = 0.8660254F * skew;  // sin 120°
    y[0] = x[0] + sum, y[1] = even + odd, y[2] = even - odd;
  } else if constexpr (radix == 4) {
    const LaneValue both = x[0] + x[2 * step];
    const LaneValue apart = x[0] - x[2 * step];
    y[0] = both + sum, y[1] = apart + skew, y[2] = both - sum, y[3] = apart - skew;
  } else {
    constexpr float cos_72 = 0.309017F, sin_72 = 0.9510565F, cos_144 = -0.809017F, sin_144 = 0.58778525F;
    const LaneValue inner_sum = x[2 * step] + x[3 * step];
    const LaneValue inner_skew = over_i(x[2 * step] - x[3 * step]);
    const LaneValue even_1 = x[0] + cos_72 * sum + cos_144 * inner_sum;
    const LaneValue even_2 = x[0] + cos_144 * sum + cos_72 * inner_sum;
    const LaneValue odd_1 = sin_72 * skew + sin_144 * inner_skew;
    const LaneValue odd_2 = sin_144 * skew - sin_72 * inner_skew;
    y[0] = x[0] + sum + inner_sum;
    y[1] = even_1 + odd_1, y[2] = even_2 + odd_2, y[3] = even_2 - odd_2, y[4] = even_1 - odd_1;
  }
}

/// Stockham's passes of one radix, for as long as it divides what is left. Each leaves its result in `from`.
template <std::size_t radix>
HEAVYSPOT_INLINE void stockham_passes(std::size_t half, const float* roots, std::size_t& done,
                                      LaneValue*& from, LaneValue*& to) {
  for (; half / done % radix == 0; done *= radix) {
    const std::size_t step = half / radix;
    for (std::size_t first = 0; first < step; first += done) {
      for (std::size_t q = 0; q < done; ++q) {
        LaneValue y[radix];
        butterfly<radix>(from + first + q, step, y);
        LaneValue* out = to + radix * first + q;
        out[0] = y[0];
#pragma GCC unroll 4
        for (std::size_t j = 1; j < radix; ++j) out[j * done] = times_root(y[j], roots + 4 * first * j);
      }
    }
    LaneValue* const spent = from;
    from = to;
    to = spent;
  }
}

/// Even samples become real parts, and odd samples imaginary ones.
HEAVYSPOT_INLINE void load_segments(const float* const* x, const float* window, std::size_t half,
                                    LaneValue* z) {
  const auto at = [x](std::size_t i) __attribute__((always_inline)) {
    return Fourier::Lanes{x[0][i], x[1][i], x[2][i], x[3][i], x[4][i], x[5][i], x[6][i], x[7][i]};
  };
  const Fourier::Lanes origin = at(0);  // Keeps a large offset out of the sum.
  Fourier::Lanes sum{};
  for (std::size_t k = 0; k < half; ++k) {
    z[k] = {at(2 * k) - origin, at(2 * k + 1) - origin};
    sum += z[k].re + z[k].im;
  }
  const Fourier::Lanes mean = sum / static_cast<float>(2 * half);
  for (std::size_t k = 0; k < half; ++k)
    z[k] = {(z[k].re - mean) * window[2 * k], (z[k].im - mean) * window[2 * k + 1]};
}

/// Returns the first `count` lines, which lie in `work`: two rows of `half` + 1.
HEAVYSPOT_VECTOR_CLONES const LaneValue* transform_lanes(const float* const* segments, const float* window,
                                                         const float* roots, std::size_t half,
                                                         std::size_t count, LaneValue* work) {
  LaneValue* z = work;
  LaneValue* lines = work + half + 1;
  load_segments(segments, window, half, z);
  std::size_t done = 1;
  stockham_passes<4>(half, roots, done, z, lines);
  stockham_passes<2>(half, roots, done, z, lines);
  stockham_passes<3>(half, roots, done, z, lines);
  stockham_passes<5>(half, roots, done, z, lines);
  z[half] = z[0];
  for (std::size_t k = 0; k < count; ++k) {
    const LaneValue mirrored{z[half - k].re, -z[half - k].im};
    lines[k] = 0.5F * (z[k] + mirrored + times_root(over_i(z[k] - mirrored), roots + 2 * k));
  }
  return lines;
}

bool can_transform(std::size_t length) {
  std::size_t rest = length;
  for (const std::size_t radix : {2, 3, 5}) {
    while (rest % radix == 0) rest /= radix;
  }
  return rest == 1 && length % 2 == 0;
}

}  // namespace

std::size_t Fourier::length_from(std::size_t least) {
  least = std::max<std::size_t>(least, 2);
  while (!can_transform(least)) ++least;
  return least;
}

std::size_t Fourier::length_up_to(std::size_t most) {
  while (!can_transform(most)) --most;
  return most;
}

Fourier::Fourier(std::vector<float> window) : window_(std::move(window)) {
  const std::complex<double> step = std::polar(1.0, -two_pi / window_.size());
  roots_.reserve(2 * window_.size());
  for (std::complex<double> root = 1; roots_.size() < 2 * window_.size(); root *= step)
    roots_.insert(roots_.end(), {static_cast<float>(root.real()), static_cast<float>(root.imag())});
}

void Fourier::operator()(std::span<const float* const> segments, std::size_t count, Line* lines,
                         std::vector<Value>& work) const {
  std::array<const float*, fourier_lanes> filled{};
  for (std::size_t lane = 0; lane < lanes; ++lane) filled[lane] = segments[lane % segments.size()];
  work.resize(window_.size() + 2);
  const Value* found =
      transform_lanes(filled.data(), window_.data(), roots_.data(), window_.size() / 2, count, work.data());
  constexpr std::size_t run = 128;  // Lines that stay in the cache while each lane is picked out
  for (std::size_t first = 0; first < count; first += run) {
    for (std::size_t lane = 0, end = std::min(first + run, count); lane < segments.size(); ++lane) {
      for (std::size_t k = first; k < end; ++k)
        lines[lane * count + k] = {found[k].re[lane], found[k].im[lane]};
    }
  }
}

}  // namespace heavyspot
