#pragma once

#include <vector>

#include "balance/job.h"

namespace heavyspot {

/// Refuses a job in which a sensor was unplugged for some run. Balancing lowers only the 1X, so the rest of a
/// live sensor's signal stays about the same.
void require_live_sensors(const Job& job);

/// Refuses a slow roll that is fast enough to hold unbalance as well as runout.
void require_slow(const Run& slow_roll, const std::vector<Run>& others);

}  // namespace heavyspot
