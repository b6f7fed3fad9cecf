#pragma once

#include "balance/run_up/findings.h"
#include "balance/run_up/fit.h"

namespace heavyspot::run_up {

/// All but `assured`, which needs the weights. `covariance` is the fit's.
[[nodiscard]] Findings describe_fit(const Job& job, const Fit& fit, const Candidate& best,
                                    const Matrix& covariance);

}  // namespace heavyspot::run_up
