#pragma once

#include "balance/influence/observations.h"
#include "balance/run_up/fit.h"

namespace heavyspot::run_up {

using influence::weights_differ;

/// Each change of weights is unknown, so that one wrongly listed cannot lead the model astray.
[[nodiscard]] Carried free_weights(const Job& job);

/// Ties a fit that had `free_weights` to the listed ones, times a factor that is the fit's first unknown of
/// the weights, plus 1. The factor keeps to the calibration budget unless the runs show otherwise: so a
/// second run takes out an error of mass or gain, and even one that turned every weight. Throws CannotAnswer
/// if the runs show that the weights were not as listed.
[[nodiscard]] Warnings tie_weights(const Job& job, Fit& fit, Candidate& candidate);

/// What the last run carried beyond its listed weights times the factor, in kg a plane.
[[nodiscard]] ComplexVector last_fitting_errors(const Fit& fit, const Candidate& candidate);

[[nodiscard]] Phasor weight_factor(const Fit& fit, const Candidate& candidate);

}  // namespace heavyspot::run_up
