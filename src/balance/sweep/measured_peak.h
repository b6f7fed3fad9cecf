#pragma once

#include <optional>

#include "balance/job.h"

namespace heavyspot {

/// Of the windows that smooth a sweep, in τ: narrow enough to keep the height of a peak.
inline constexpr double peak_keeping_width = 0.2;

/// The highest 1X that a sensor read in a sweep, without runout.
struct MeasuredPeak {
  double size = 0;  ///< SI, zero to peak
  double radius95 = 0;
  Speed speed;
  Speed slowest;
  Speed fastest;
};

/// None unless `run` swept that sensor.
[[nodiscard]] std::optional<MeasuredPeak> measured_peak(const Job& job, const Run& run, std::size_t sensor);

/// The last run's. None also if it stopped short of the peak of the first run in its condition, as it would
/// then seem to have lowered that.
[[nodiscard]] std::optional<MeasuredPeak> last_peak(const Job& job, std::size_t sensor);

}  // namespace heavyspot
