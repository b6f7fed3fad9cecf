#pragma once

#include "balance/job.h"
#include "balance/sensitivity.h"

namespace heavyspot::influence {

/// Fits reading = as_found + Σ coefficient × weight to all of a job's runs and to any saved coefficients,
/// for each sensor in each condition. Throws CannotAnswer if the runs cannot support a weight.
[[nodiscard]] Sensitivity estimate(const Job& job);

}  // namespace heavyspot::influence
