#pragma once

#include <vector>

#include "signal/tracking/track.h"

namespace heavyspot {

/// The shaft's motion at a mark.
struct SweepPoint {
  double time_s = 0;
  double speed = 0;         ///< rad/s
  double acceleration = 0;  ///< rad/s²
};

/// One for each turn of the track, from parabolas fitted to the marks around it.
[[nodiscard]] std::vector<SweepPoint> speed_curve(const Track& track);

/// The variance of a turn's 1X vector at 1 rad/s, in the channel's raw numbers. A faster turn holds fewer
/// samples, so its variance is greater in proportion.
[[nodiscard]] double noise_density(const Track& track, std::size_t channel);

/// Whether the record runs through a range of speeds and spends little of its time at any one.
[[nodiscard]] bool is_sweep(const Track& track);

}  // namespace heavyspot
