#pragma once

#include <optional>
#include <vector>

#include "rotor/response.h"
#include "rotor/speed_history.h"

namespace heavyspot {

struct TransientOptions {
  /// Seconds, and every step is kept. If absent there are 64 steps a turn at the top speed, and 16 are kept.
  std::optional<double> step;
  /// Starts centred and still. If not, starts in the steady motion of the first speed.
  bool from_rest = false;
};

struct StationHistory {
  double position = 0;
  std::vector<double> x;
  std::vector<double> y;
  double peak = 0;  ///< The largest distance from the centre, over every step
  double peak_time = 0;
  double peak_speed = 0;
};

struct Transient {
  double step = 0;
  std::vector<double> times;
  std::vector<double> speeds;
  std::vector<StationHistory> stations;
};

/// From the history's first time to its last, with the tangential force of the unbalance.
[[nodiscard]] Transient transient_response(const RotorModel& model, const SpeedHistory& history,
                                           const std::vector<PointUnbalance>& unbalances,
                                           const std::vector<double>& stations,
                                           const TransientOptions& options = {},
                                           const Progress& progress = {});

}  // namespace heavyspot
