#pragma once

#include "balance/job.h"

namespace heavyspot::influence {

/// For trial runs that are run-ups or coast-downs: coefficients at every speed that they share.
[[nodiscard]] Sensitivity estimate_from_sweeps(const Job& job);

}  // namespace heavyspot::influence
