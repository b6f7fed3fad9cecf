#include "signal/band_pass.h"

#include <complex>
#include <numeric>

#include "core/units.h"

namespace heavyspot {

// Each low-pass pole p gives two band-pass poles, the roots of s² − p B s + ω₁ω₂. With its conjugate, each
// makes a section B s / |s − pole|², which the bilinear map s = (z − 1) / (z + 1) turns digital.
BandPass::BandPass(double low_hz, double high_hz, double rate_hz) : rate_hz_(rate_hz) {
  const double low = std::tan(pi * low_hz / rate_hz);
  const double high = std::tan(pi * high_hz / rate_hz);
  for (int k = 0; k < 4; ++k) {
    const std::complex<double> half = std::polar((high - low) / 2, pi * (k < 2 ? 5 : 7) / 8);
    const std::complex<double> pole = half + (k % 2 == 0 ? 1.0 : -1.0) * std::sqrt(half * half - low * high);
    const std::complex<double> z = (1.0 + pole) / (1.0 - pole);
    sections_[k] = {(high - low) / std::norm(1.0 - pole), -2 * z.real(), std::norm(z)};
  }
}

double BandPass::gain(double frequency_hz) const {
  const std::complex<double> delay = std::polar(1.0, -two_pi * frequency_hz / rate_hz_);
  double gain = 1;
  for (const auto& [scale, a1, a2] : sections_) {
    gain *= std::norm(scale * (1.0 - delay * delay) / (1.0 + delay * (a1 + a2 * delay)));
  }
  return gain;
}

template <class Iterator>
void BandPass::run(Iterator sample, Iterator end) const {
  std::array<std::array<double, 2>, 4> states{};
  for (; sample != end; ++sample) {
    double value = *sample;
#pragma GCC unroll 4
    for (std::size_t k = 0; k < sections_.size(); ++k) {
      const double in = sections_[k].scale * value;
      value = in + states[k][0];
      states[k] = {states[k][1] - sections_[k].a1 * value, -in - sections_[k].a2 * value};
    }
    *sample = value;
  }
}

void BandPass::apply(std::span<double> samples) const {
  // An offset would ring at the start, and a probe's is far larger than its signal.
  const double mean = std::reduce(samples.begin(), samples.end()) / samples.size();
  for (double& sample : samples) sample -= mean;
  run(samples.begin(), samples.end());
  run(samples.rbegin(), samples.rend());
}

}  // namespace heavyspot
