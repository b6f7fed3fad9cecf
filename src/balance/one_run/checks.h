#pragma once

#include "balance/one_run/fit.h"

namespace heavyspot::code {
inline constexpr Code sensor_reversed{"sensor-reversed"};
}  // namespace heavyspot::code

namespace heavyspot::one_run {

/// Throws CannotAnswer if the readings contradict each other, the rotor file or the nature of a support,
/// naming the slip that would explain it. Nothing is corrected: reversed probes look just like reversed force
/// sensors, and the two call for opposite weights.
void require_consistent(const Fit& fit);

}  // namespace heavyspot::one_run
