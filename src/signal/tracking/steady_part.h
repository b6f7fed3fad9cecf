#pragma once

#include <optional>
#include <vector>

#include "signal/tracking/track.h"

namespace heavyspot {

/// The turns of a record that are at one speed.
struct SteadyPart {
  std::vector<std::size_t> turns;  ///< Indices into the track's, rising
  Speed speed;
  /// False if the shaft only passed through this speed.
  bool is_held = true;
};

/// Each turn's speed averaged with its neighbours', so that the sampling of single edges matters less.
[[nodiscard]] std::vector<double> smoothed_speeds(const Track& track);

/// The band of speeds, 2 % wide, with the most turns, a faster turn counting for more. It leaves out a start,
/// a stop or a slow roll. With `near`, only bands within 5 % of it count, and `speed-mismatch` is thrown if
/// there is none.
[[nodiscard]] SteadyPart find_steady_part(const Track& track, std::optional<Speed> near = {});

}  // namespace heavyspot
