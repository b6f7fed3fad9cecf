#pragma once

#include "balance/solve/solve.h"

namespace heavyspot {

namespace code {
inline constexpr Code may_do_harm{"may-do-harm"};
inline constexpr Code vibration_rises{"vibration-rises"};
inline constexpr Code beyond_trials{"beyond-trials"};
inline constexpr Code little_gain{"little-gain"};
inline constexpr Code limit_exceeded{"limit-exceeded"};
}  // namespace code

/// The last look at weights before anyone sees them. Throws CannotAnswer if they may well do harm, and warns
/// where they are doubtful. `plausible` are the machines that the errors allow.
[[nodiscard]] Warnings guard(const Sensitivity& machine, const Solution& solution,
                             const ComplexVector& weights, const std::vector<Residuals>& plausible);

/// For methods that learn from trial weights, which show the machine to be linear only near their own size.
[[nodiscard]] Warnings guard_beyond_trials(const Job& job, const ComplexVector& weights);

}  // namespace heavyspot
