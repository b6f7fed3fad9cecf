#pragma once

#include "balance/estimate.h"

namespace heavyspot::one_run {

/// From the 1X vectors of probes and support-force sensors at one speed, with no trial weight.
[[nodiscard]] Estimate estimate(const Job& job);

}  // namespace heavyspot::one_run
