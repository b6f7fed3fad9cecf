#pragma once

#include <optional>
#include <span>

#include "core/conventions.h"
#include "signal/tracking/steady_part.h"

namespace heavyspot {

/// One channel averaged over some turns, in its raw numbers.
struct MeanVector {
  Phasor first;  ///< 1X
  Phasor second;
  /// Standard deviation of each of the real and imaginary parts of `first`. Absent for under four turns.
  std::optional<double> scatter;
  double phase_wander = 0;  ///< Radians rms, between eighths of the turns
  double mean = 0;
  double rms = 0;  ///< About the mean, of everything in the signal
  double clipped_share = 0;

  /// The rms of 1X over the rms of the whole signal.
  [[nodiscard]] double first_share() const;
};

/// `channel` counts within the track. `turns` must not be empty.
[[nodiscard]] MeanVector mean_vector(const Track& track, std::span<const std::size_t> turns,
                                     std::size_t channel);

/// dX/dΩ near `speed`, if the record's own changes of speed show it clear of the noise.
[[nodiscard]] std::optional<Phasor> change_with_speed(const Track& track, Speed speed, std::size_t channel);

}  // namespace heavyspot
