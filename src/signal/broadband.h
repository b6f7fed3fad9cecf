#pragma once

#include <optional>

#include "signal/block_source.h"
#include "signal/calibration.h"

namespace heavyspot {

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
