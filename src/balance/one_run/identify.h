#pragma once

#include "balance/known_unbalance.h"
#include "balance/one_run/findings.h"
#include "balance/one_run/steady_runs.h"

namespace heavyspot::code {
inline constexpr Code near_critical{"near-critical"};
}  // namespace heavyspot::code

namespace heavyspot::one_run {

struct Identified {
  KnownUnbalance known;
  Findings findings;
  Warnings warnings;

  /// The physics of the last run as factors on its readings, which have a column each.
  ComplexMatrix unbalance_by_readings;      ///< A row a plane: all that is left there, in kg at its radius
  ComplexVector unbalance_offset;           ///< What earlier runs and the known weights add to that
  ComplexMatrix bearing_force_by_readings;  ///< A row a force sensor: that of the rotor on the housing
};

/// The unbalance that balances the forces on the rotor in the job's runs. Throws CannotAnswer if the readings
/// contradict the physics or leave it too uncertain.
[[nodiscard]] Identified identify(const Job& job);

}  // namespace heavyspot::one_run
