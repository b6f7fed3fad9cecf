#pragma once

#include "balance/estimate.h"

namespace heavyspot::modal {

/// Modal balancing in N or N + 2 planes. The model gives the mode shapes. Each mode's unbalance comes from
/// trial runs near its critical or, if there are none, from a run-up.
[[nodiscard]] Estimate estimate(const Job& job, const Progress& progress = {});

}  // namespace heavyspot::modal
