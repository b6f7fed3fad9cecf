#pragma once

#include "balance/run_up/findings.h"
#include "balance/run_up/fit.h"

namespace heavyspot::run_up {

/// The fitted model's steady 1X at each sensor and in both directions at each disc, across the swept range
/// and closely about each critical. `covariance` is the fit's.
[[nodiscard]] Sensitivity steady_rows(const Job& job, const Fit& fit, const Candidate& best,
                                      const Matrix& covariance, const std::vector<FoundCritical>& criticals);

}  // namespace heavyspot::run_up
