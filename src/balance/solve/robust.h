#pragma once

#include "balance/solve/problem.h"

namespace heavyspot {

struct RobustFit {
  ComplexVector weights;
  Vector trust;  ///< From 1 to 0: what each row's weight in the objective was multiplied by
};

/// Tukey's bisquare loss by reweighted least squares. A bad sensor also has bad coefficients, with which it
/// can pull a plain fit onto itself, so the start and the scale come from the best fit that omits one sensor.
[[nodiscard]] RobustFit fit_robustly(const Problem& problem, const Residuals& rows);

/// `weights`, lowered for any row that is much larger than most, so that a wild sensor cannot hide the
/// others.
[[nodiscard]] Vector without_outsized_rows(const Vector& weights, const ComplexMatrix& influence);

}  // namespace heavyspot
