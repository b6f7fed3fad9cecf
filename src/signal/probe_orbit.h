#pragma once

#include <span>
#include <vector>

#include "core/conventions.h"

namespace heavyspot {

/// Two sensors at one station, by the directions of their positive readings: radians from +x, with rotation.
struct ProbePair {
  double first = 0;
  double second = pi / 2;

  /// Whether they are at least 20° from parallel.
  [[nodiscard]] bool spans_the_plane() const;
  /// The place x + iy at which they read `a` and `b`.
  [[nodiscard]] Phasor place(double a, double b) const;
};

/// The shaft centre's path about its mean, as x + iy, in at most `most_points` averages of neighbouring
/// samples. Both spans have one length and are not empty.
[[nodiscard]] std::vector<Phasor> orbit_path(const ProbePair& pair, std::span<const float> first,
                                             std::span<const float> second, std::size_t most_points);

/// The ellipse of two 1X vectors. It starts at the key-phase mark and runs once round, in order of time.
[[nodiscard]] std::vector<Phasor> first_order_orbit(const ProbePair& pair, Phasor first, Phasor second,
                                                    std::size_t points);

}  // namespace heavyspot
