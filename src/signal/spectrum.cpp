#include "signal/spectrum.h"

#include <kiss_fftr.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

#include "core/statistics.h"
#include "core/units.h"

namespace heavyspot {

Spectrum amplitude_spectrum(std::span<const float> samples, double rate_hz, std::size_t longest_segment) {
  const std::size_t length = std::min(samples.size(), longest_segment);
  const int padded = kiss_fftr_next_fast_size_real(static_cast<int>(length));
  const std::unique_ptr<kiss_fftr_state, void (*)(void*)> plan(kiss_fftr_alloc(padded, 0, nullptr, nullptr),
                                                               kiss_fftr_free);
  std::vector<float> window(length);
  for (std::size_t i = 0; i < length; ++i) window[i] = square(std::sin(pi * i / length));

  std::vector<float> windowed(padded);
  std::vector<kiss_fft_cpx> lines(padded / 2 + 1);
  std::vector<double> powers(lines.size());
  const std::size_t segments = (samples.size() - length) / (length / 2) + 1;
  for (std::size_t s = 0; s < segments; ++s) {
    const auto segment = samples.subspan(s * (length / 2), length);
    const double mean = std::reduce(segment.begin(), segment.end(), 0.0) / length;
    for (std::size_t i = 0; i < length; ++i) windowed[i] = window[i] * (segment[i] - mean);
    kiss_fftr(plan.get(), windowed.data(), lines.data());
    for (std::size_t k = 0; k < lines.size(); ++k) powers[k] += square(lines[k].r) + square(lines[k].i);
  }
  for (double& power : powers) power = 4 * std::sqrt(power / segments) / length;
  return {rate_hz / padded, std::move(powers)};
}

}  // namespace heavyspot
