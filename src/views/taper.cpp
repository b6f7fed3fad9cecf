#include "views/taper.h"

#include <array>
#include <cmath>
#include <numeric>

#include "core/statistics.h"
#include "core/units.h"

namespace heavyspot::views {
namespace {

/// Each window is a₀ − a₁ cos θ + a₂ cos 2θ − …
const std::vector<double>& cosines_of(Taper taper) {
  static const std::array<std::vector<double>, 5> all{
      {{0.5, 0.5},
       {0.21557895, 0.41663158, 0.277263158, 0.083578947, 0.006947368},
       {0.54, 0.46},
       {0.35875, 0.48829, 0.14128, 0.01168},
       {1}}};
  return all.at(static_cast<std::size_t>(taper));
}

}  // namespace

std::vector<float> taper_weights(Taper taper, std::size_t length) {
  const std::vector<double>& a = cosines_of(taper);
  std::vector<float> weights(length);
  for (std::size_t i = 0; i < length; ++i) {
    double sum = a[0];
    for (std::size_t k = 1; k < a.size(); ++k) sum += a[k] * std::cos(k * (two_pi * i / length - pi));
    weights[i] = 2 * sum / (a[0] * length);
  }
  return weights;
}

double taper_gain(Taper taper, double lines) {
  const auto sinc = [](double x) { return x == 0 ? 1 : std::sin(pi * x) / (pi * x); };
  const std::vector<double>& a = cosines_of(taper);
  double sum = 0;
  for (std::size_t k = 0; k < a.size(); ++k) sum += a[k] * (sinc(lines - k) + sinc(lines + k)) / 2;
  return sum / a[0];
}

double noise_lines(Taper taper) {
  const std::vector<double>& a = cosines_of(taper);
  return 0.5 + std::inner_product(a.begin(), a.end(), a.begin(), 0.0) / (2 * square(a[0]));
}

// A tone that is smeared raises both neighbours, and only their difference is then believed.
double offset_of_tone(Taper taper, double higher, double lower) {
  double offset = 0.25;
  for (int halving = 3; halving < 24; ++halving) {
    const double near = taper_gain(taper, 1 - offset) / taper_gain(taper, offset);
    const double far = std::abs(taper_gain(taper, 1 + offset)) / taper_gain(taper, offset);
    offset += std::ldexp(near < higher && near - far < higher - lower ? 1 : -1, -halving);
  }
  return offset;
}

}  // namespace heavyspot::views
