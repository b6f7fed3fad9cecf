#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/conventions.h"
#include "signal/tracking/track.h"

namespace heavyspot {

/// 1X against speed, as Bode and polar plots show it. Turns are averaged in bands of speed 1 % wide, so its
/// size is bounded, and a band starts afresh when the shaft comes back to it from another speed.
class SpeedTrend {
 public:
  struct Point {
    double turns = 0;
    Speed speed;
    std::vector<Phasor> vectors;  ///< One a channel, in its raw numbers
    bool was_left = false;
  };

  void add(const Turn& turn);
  void clear() { *this = {}; }
  /// By rising speed.
  [[nodiscard]] const std::map<long, Point>& points() const { return points_; }

 private:
  std::map<long, Point> points_;
  std::optional<long> band_;
};

}  // namespace heavyspot
