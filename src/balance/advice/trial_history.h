#pragma once

#include <optional>
#include <vector>

#include "balance/job.h"

namespace heavyspot {

/// What has been tried in one plane. It needs no fit, so it serves a job whose trials are not all taken.
struct TrialHistory {
  std::vector<double> angles;  ///< Each different one
  double mass = 0;             ///< Of the trial that did most
  /// The share by which that trial moved the readings, if two runs differ in this plane alone.
  std::optional<double> effect;
  std::optional<double> helpful_angle;  ///< Where a weight in this plane alone lowers them most
};

[[nodiscard]] TrialHistory trial_history(const Job& job, std::size_t plane);

}  // namespace heavyspot
