#include "signal/broadband.h"

#include <cmath>
#include <vector>

#include "core/statistics.h"

namespace heavyspot {
namespace {

constexpr double band_top_hz = 1000;
constexpr double least_rate_hz = 2040;  // Takes in 2048 Hz with rounded time stamps
/// The filters have settled after this many periods of the band's lowest frequency.
constexpr double settling_periods = 2;

/// (b₁ s + b₀) / (s − pole), by the bilinear transform. That takes the mean of two inputs for b₀, which makes
/// an integrator read low at high frequencies; with a `lean` of 3/4 to the newer one it is true within 2 %.
class FirstOrderSection {
 public:
  FirstOrderSection(double b1, double b0, Phasor pole, double rate_hz, double lean = 0)
      : of_input_((2 * rate_hz * b1 + (1 + lean) * b0) / (2 * rate_hz - pole)),
        of_last_input_(((1 - lean) * b0 - 2 * rate_hz * b1) / (2 * rate_hz - pole)),
        of_last_output_((2 * rate_hz + pole) / (2 * rate_hz - pole)) {}

  Phasor operator()(Phasor input) {
    const Phasor output = of_input_ * input + carried_;
    carried_ = of_last_input_ * input + of_last_output_ * output;
    return output;
  }

 private:
  Phasor of_input_;
  Phasor of_last_input_;
  Phasor of_last_output_;
  Phasor carried_;
};

/// Third-order Butterworth edges. Integrating, and undoing an AC coupling, each cancel one of the high-pass's
/// zeros, so nothing drifts.
std::vector<FirstOrderSection> band_filter(double low_hz, const Calibration& calibration, double rate_hz) {
  const auto pole = [&](double hz, int k) {
    return 2 * rate_hz * std::tan(pi * hz / rate_hz) * std::polar(1.0, pi + k * pi / 3);
  };
  const double integrates = calibration.unit.dimension == Dimension::acceleration ? 1 : 0;
  std::vector<FirstOrderSection> sections{{1, 0, pole(low_hz, -1), rate_hz},
                                          {1, two_pi * calibration.highpass_hz, pole(low_hz, 1), rate_hz},
                                          {1 - integrates, integrates, pole(low_hz, 0), rate_hz, 0.75}};
  for (const int k : {-1, 0, 1})
    sections.emplace_back(0, std::abs(pole(band_top_hz, k)), pole(band_top_hz, k), rate_hz);
  return sections;
}

}  // namespace

std::optional<double> broadband_velocity(BlockSource& source, std::size_t channel,
                                         const Calibration& calibration, const SteadySpan& span) {
  const double rate_hz = source.layout().rate_hz.value_or(0);
  const Dimension dimension = calibration.unit.dimension;
  if (rate_hz < least_rate_hz || (dimension != Dimension::velocity && dimension != Dimension::acceleration))
    return std::nullopt;
  const double low_hz = rpm(span.speed) <= 600 ? 2 : 10;
  std::vector<FirstOrderSection> filter = band_filter(low_hz, calibration, rate_hz);

  std::optional<float> first;  // Taken off every sample, so that an offset does not ring.
  double frame = 0;
  double sum = 0;
  double count = 0;
  source.rewind();
  while (const BlockPtr block = source.next()) {
    for (std::size_t k = 0; k < block->frames; ++k, ++frame) {
      if (!first) first = block->channel(channel)[k];
      Phasor value = block->channel(channel)[k] - *first;
      for (FirstOrderSection& section : filter) value = section(value);
      const double time_s = block->times_s.empty() ? frame / rate_hz : block->times_s[k];
      if (frame < settling_periods * rate_hz / low_hz || time_s < span.from_s || time_s > span.to_s) continue;
      sum += square(value.real());
      ++count;
    }
  }
  if (count < settling_periods * rate_hz / low_hz) return std::nullopt;
  return std::abs(calibration.gain) * calibration.unit.in_si * std::sqrt(sum / count);
}

}  // namespace heavyspot
