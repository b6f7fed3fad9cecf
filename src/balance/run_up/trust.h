#pragma once

#include "balance/run_up/findings.h"
#include "balance/run_up/fit.h"

namespace heavyspot::run_up {

/// The sensors that were fitted, the worst explained first.
[[nodiscard]] std::vector<std::size_t> sensors_by_misfit(const Fit& fit, const Candidate& best);

/// Whether `check_fit` has anything to say.
[[nodiscard]] bool is_suspect(const Fit& fit, const Candidate& best);

/// Throws `model-mismatch` if the model does not explain the recordings, or had to move too far to do so.
[[nodiscard]] Warnings check_fit(const Job& job, const Fit& fit, const Candidate& best);

/// Sets `assured`, and throws if the runs leave the weights too uncertain to fit.
[[nodiscard]] Warnings check_certainty(const Job& job, const Sensitivity& machine, Findings& findings);

/// Says what the model cannot make of a sensor.
[[nodiscard]] Warnings check_sensors(const Job& job, const model_based::Setup& setup);

}  // namespace heavyspot::run_up
