#pragma once

#include "balance/sensitivity.h"
#include "balance/solve/problem.h"

namespace heavyspot {

/// The weights with the least peak when each row lies at the worst point of its 95 % error ellipse. The rows'
/// limits must hold at those points too.
[[nodiscard]] ComplexVector minimise_worst_case(const Problem& problem, const Sensitivity& machine);

/// Each row's residual at that worst point.
[[nodiscard]] ComplexVector worst_residuals(const Sensitivity& machine, const ComplexVector& weights);

}  // namespace heavyspot
