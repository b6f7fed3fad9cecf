#pragma once

#include "balance/one_run/fit.h"

namespace heavyspot::code {
inline constexpr Code sensor_reversed{"sensor-reversed"};
inline constexpr Code too_uncertain{"too-uncertain"};
}  // namespace heavyspot::code

namespace heavyspot::one_run {

/// Throws CannotAnswer if the readings contradict each other, the rotor file or the nature of a support,
/// naming the slip that would explain it. Nothing is corrected: reversed probes look just like reversed force
/// sensors, and the two call for opposite weights.
void require_consistent(const Fit& fit);

/// A wrong gain between force and motion passes for a wrong stiffness of the shaft, but is magnified like a
/// wrong mass. Throws CannotAnswer if `correction` (kg m a plane) would then do little good, and
/// otherwise returns the error to allow in the unbalance at each site.
[[nodiscard]] ComplexVector error_from_gain(const Fit& fit, const ComplexVector& correction);

/// Throws CannotAnswer if the rigid prior's `correction` would do little good by the shaft's bending.
void require_safe_if_shaft_bends(const Fit& fit, const ComplexVector& correction);

}  // namespace heavyspot::one_run
