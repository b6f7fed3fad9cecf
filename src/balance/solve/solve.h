#pragma once

#include <vector>

#include "balance/job.h"
#include "balance/solve/independence.h"
#include "balance/solve/problem.h"

namespace heavyspot {

namespace code {
inline constexpr Code limit_unreachable{"limit-unreachable"};
inline constexpr Code mass_limited{"mass-limited"};
inline constexpr Code reading_discounted{"reading-discounted"};
}  // namespace code

struct Solution {
  ComplexVector weights;  ///< One a plane, beyond as found
  Problem problem;        ///< What they solve
  Vector trust;           ///< The share of its weight that each row kept under the robust objective, else 1
  std::vector<DependentPlane> dropped;
  Warnings warnings;

  /// The problem with its rows weighted by their trust, by which other weights are compared with these.
  [[nodiscard]] Problem as_trusted() const;
};

/// Weights that some planes must have, as if locked: one entry a plane, or none.
using HeldWeights = std::vector<std::optional<Phasor>>;

/// The weights that best meet the job's objective on `machine`, within its limits. Throws CannotAnswer if no
/// weights meet the limits.
[[nodiscard]] Solution solve(const Job& job, const Sensitivity& machine, const HeldWeights& held = {});

[[nodiscard]] inline Residuals rows_of(const Sensitivity& machine) {
  return {machine.influence, machine.as_found};
}

/// The limit that `limits` sets on a row.
[[nodiscard]] std::optional<double> limit_on(const Row& row, const VibrationLimits& limits);

}  // namespace heavyspot
