#pragma once

#include "balance/estimate.h"

namespace heavyspot::amplitude_only {

/// Fits amplitude = |as_found + Σ coefficient × weight| to all of a job's runs, for each sensor in each
/// condition, with the as-found phase taken as 0. Any phases in the job are left unused.
[[nodiscard]] Estimate estimate(const Job& job);

}  // namespace heavyspot::amplitude_only
