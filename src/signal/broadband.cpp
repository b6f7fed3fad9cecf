#include "signal/broadband.h"

#include <cmath>
#include <utility>

#include "core/statistics.h"

namespace heavyspot {

/// (b₁ s + b₀) / (s − pole), by the bilinear transform. That takes the mean of two inputs for b₀, which makes
/// an integrator read low at high frequencies; with a `lean` of 3/4 to the newer one it is true within 2 %.
VelocityBand::Section::Section(double b1, double b0, Phasor pole, double rate_hz, double lean)
    : of_input((2 * rate_hz * b1 + (1 + lean) * b0) / (2 * rate_hz - pole)),
      of_last_input(((1 - lean) * b0 - 2 * rate_hz * b1) / (2 * rate_hz - pole)),
      of_last_output((2 * rate_hz + pole) / (2 * rate_hz - pole)) {}

/// Third-order Butterworth edges. Integrating, and undoing an AC coupling, each cancel one of the high-pass's
/// zeros, so nothing drifts.
VelocityBand::VelocityBand(double low_hz, double high_hz, const Calibration& calibration, double rate_hz)
    : in_si_(calibration.gain * calibration.unit.in_si) {
  const auto pole = [&](double hz, int k) {
    return 2 * rate_hz * std::tan(pi * hz / rate_hz) * std::polar(1.0, pi + k * pi / 3);
  };
  const double integrates = calibration.unit.dimension == Dimension::acceleration ? 1 : 0;
  sections_ = {{1, 0, pole(low_hz, -1), rate_hz},
               {1, two_pi * calibration.highpass_hz, pole(low_hz, 1), rate_hz},
               {1 - integrates, integrates, pole(low_hz, 0), rate_hz, 0.75}};
  if (!holds(high_hz, rate_hz)) return;
  for (const int k : {-1, 0, 1})
    sections_.emplace_back(0, std::abs(pole(high_hz, k)), pole(high_hz, k), rate_hz);
}

double VelocityBand::operator()(float sample) {
  if (!first_) first_ = sample;
  Phasor value = sample - *first_;
  for (Section& section : sections_) {
    const Phasor input = std::exchange(value, section.of_input * value + section.carried);
    section.carried = section.of_last_input * input + section.of_last_output * value;
  }
  return in_si_ * value.real();
}

std::optional<double> broadband_velocity(BlockSource& source, std::size_t channel,
                                         const Calibration& calibration, const SteadySpan& span) {
  const double rate_hz = source.layout().rate_hz.value_or(0);
  if (!VelocityBand::holds(VelocityBand::usual_high_hz, rate_hz) || !VelocityBand::takes(calibration.unit))
    return std::nullopt;
  const double low_hz = VelocityBand::usual_low_hz(span.speed);
  const double settling_frames = VelocityBand::settling_s(low_hz) * rate_hz;
  VelocityBand filter(low_hz, VelocityBand::usual_high_hz, calibration, rate_hz);

  double frame = 0;
  double sum = 0;
  double count = 0;
  source.rewind();
  while (const BlockPtr block = source.next()) {
    for (std::size_t k = 0; k < block->frames; ++k, ++frame) {
      const double velocity = filter(block->channel(channel)[k]);
      const double time_s = block->times_s.empty() ? frame / rate_hz : block->times_s[k];
      if (frame < settling_frames || time_s < span.from_s || time_s > span.to_s) continue;
      sum += square(velocity);
      ++count;
    }
  }
  if (count < settling_frames) return std::nullopt;
  return std::sqrt(sum / count);
}

}  // namespace heavyspot
