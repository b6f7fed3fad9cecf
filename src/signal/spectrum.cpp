#include "signal/spectrum.h"

#include <kiss_fftr.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>

#include "core/statistics.h"
#include "core/units.h"

namespace heavyspot {

SpectrumAnalyser::SpectrumAnalyser(std::size_t length, double rate_hz)
    : rate_hz_(rate_hz),
      padded_(kiss_fftr_next_fast_size_real(static_cast<int>(length))),
      plan_(kiss_fftr_alloc(padded_, 0, nullptr, nullptr), kiss_fftr_free),
      window_(length) {
  for (std::size_t i = 0; i < length; ++i) window_[i] = square(std::sin(pi * i / length));
}

Spectrum SpectrumAnalyser::operator()(std::span<const float> samples) {
  const std::size_t length = window_.size();
  std::vector<float> windowed(padded_);
  std::vector<kiss_fft_cpx> lines(padded_ / 2 + 1);
  std::vector<double> powers(lines.size());
  const std::size_t segments = (samples.size() - length) / (length / 2) + 1;
  for (std::size_t s = 0; s < segments; ++s) {
    const auto segment = samples.subspan(s * (length / 2), length);
    const double mean = std::reduce(segment.begin(), segment.end(), 0.0) / length;
    for (std::size_t i = 0; i < length; ++i) windowed[i] = window_[i] * (segment[i] - mean);
    kiss_fftr(plan_.get(), windowed.data(), lines.data());
    for (std::size_t k = 0; k < lines.size(); ++k) powers[k] += square(lines[k].r) + square(lines[k].i);
  }
  for (double& power : powers) power = 4 * std::sqrt(power / segments) / length;
  return {rate_hz_ / padded_, std::move(powers)};
}

Spectrum peaks_up_to(const Spectrum& spectrum, double top_hz, std::size_t most_lines) {
  const auto lines = static_cast<std::size_t>(
      std::clamp<double>(std::round(top_hz / spectrum.step_hz), 1, spectrum.amplitudes.size() - 1));
  const std::size_t group = (lines + most_lines - 1) / most_lines;
  Spectrum peaks{spectrum.step_hz * group, std::vector<double>((lines + group / 2) / group + 1)};
  for (std::size_t k = 0; k <= lines; ++k) {
    double& peak = peaks.amplitudes[(k + group / 2) / group];
    peak = std::max(peak, spectrum.amplitudes[k]);
  }
  return peaks;
}

Spectrum amplitude_spectrum(std::span<const float> samples, double rate_hz, std::size_t longest_segment) {
  return SpectrumAnalyser(std::min(samples.size(), longest_segment), rate_hz)(samples);
}

}  // namespace heavyspot
