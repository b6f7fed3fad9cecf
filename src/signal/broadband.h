#pragma once

#include <optional>
#include <vector>

#include "signal/block_source.h"
#include "signal/calibration.h"

namespace heavyspot {

/// Turns evenly spaced samples of a velocity or an acceleration into velocity within a band, in m/s.
class VelocityBand {
 public:
  /// The band of ISO 20816-3.
  [[nodiscard]] static double usual_low_hz(Speed speed) { return rpm(speed) <= 600 ? 2 : 10; }
  static constexpr double usual_high_hz = 1000;
  [[nodiscard]] static double settling_s(double low_hz) { return 2 / low_hz; }
  /// Whether a rate is enough. 2048 Hz holds 1 kHz even with rounded time stamps.
  [[nodiscard]] static bool holds(double high_hz, double rate_hz) { return rate_hz >= 2.04 * high_hz; }
  [[nodiscard]] static bool takes(const Unit& unit) {
    return unit.dimension == Dimension::velocity || unit.dimension == Dimension::acceleration;
  }

  /// If the rate does not hold `high_hz`, the band is open at the top.
  VelocityBand(double low_hz, double high_hz, const Calibration& calibration, double rate_hz);

  [[nodiscard]] double operator()(float sample);

 private:
  struct Section {
    Section(double b1, double b0, Phasor pole, double rate_hz, double lean = 0);

    Phasor of_input;
    Phasor of_last_input;
    Phasor of_last_output;
    Phasor carried;
  };

  double in_si_;
  std::vector<Section> sections_;
  std::optional<float> first_;  ///< Taken off every sample, so that an offset does not ring
};

/// The stretch of a record in which the machine ran at `speed`.
struct SteadySpan {
  double from_s = 0;
  double to_s = 0;
  Speed speed;
};

/// A channel's rms velocity in m/s from 10 Hz (2 Hz at 600 rpm or less) to 1 kHz, the band of ISO 20816-3, in
/// one pass from the source's start. Absent if the channel is neither velocity nor acceleration, is sampled
/// below 2048 Hz, or is too short for the filters to settle.
[[nodiscard]] std::optional<double> broadband_velocity(BlockSource& source, std::size_t channel,
                                                       const Calibration& calibration,
                                                       const SteadySpan& span);

}  // namespace heavyspot
