#pragma once

#include <optional>
#include <vector>

#include "rotor/response.h"

namespace heavyspot {

struct SpeedRange {
  double least = 0;
  double most = 0;

  /// `count` speeds from end to end.
  [[nodiscard]] std::vector<double> evenly(std::size_t count) const;
};

/// A peak of the major axis of a station's orbit against speed.
struct Resonance {
  double position = 0;
  double speed = 0;
  /// Absent if the mode is undamped, so that the peak has no top.
  std::optional<double> amplitude;
  /// N_c / (N₂ − N₁) at 1/√2 of the peak. If the curve falls so far on one side only, that side counts twice.
  /// Absent if it does on neither, or the peak has no top.
  std::optional<double> amplification;
};

/// Station by station, by rising speed. Each is refined on the model.
[[nodiscard]] std::vector<Resonance> find_resonances(const RotorModel& model, SpeedRange range,
                                                     const std::vector<PointUnbalance>& unbalances,
                                                     const std::vector<double>& stations);

/// Shares of the nearer end of the operating range.
struct Separation {
  double actual = 0;    ///< 0 for a peak inside the range
  double required = 0;  ///< By API 617; 0 for an amplification below 2.5

  [[nodiscard]] bool is_enough() const { return actual >= required; }
};
[[nodiscard]] Separation separation_margin(const Resonance& resonance, SpeedRange operating);

}  // namespace heavyspot
