#pragma once

#include "balance/one_run/findings.h"
#include "balance/one_run/fit.h"

namespace heavyspot::one_run {

/// The dynamic stiffness under each force sensor in a run. Where a bearing carries too little force to show
/// its own, that of the others stands in.
[[nodiscard]] std::vector<Findings::Support> measure_supports(const Fit& fit, std::size_t run);

/// Sensors × sites: the first run's readings for a unit of unbalance, on its measured supports.
[[nodiscard]] ComplexMatrix influence_of_sites(const Fit& fit);

}  // namespace heavyspot::one_run
