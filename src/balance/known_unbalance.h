#pragma once

#include "balance/job.h"

namespace heavyspot {

/// What a method knows that finds the unbalance itself, and the effect of weights only roughly. Unbalance is
/// in kg at each plane's radius, and the rows are the job's sensors in its first run.
struct KnownUnbalance {
  ComplexVector as_found;  ///< The correction is its opposite
  ComplexMatrix errors;    ///< Of `as_found`: a column for each independent cause, one standard deviation
  /// The errors that bear on the vibration, as unbalance. They differ from `errors` where cancelling
  /// `as_found` is not all that the vibration needs.
  ComplexMatrix vibration_errors;
  ComplexMatrix influence;
  ComplexVector left;  ///< The vibration that the correction leaves
};

/// The sensors that count and have a reading in `run`.
[[nodiscard]] std::vector<std::size_t> sensors_read(const Job& job, const Run& run);

/// Each sensor's reading without runout; 0 for those not in `sensors_read`.
[[nodiscard]] ComplexVector vibration_in(const Job& job, const Run& run);

/// What each sensor is multiplied by before they are compared in the job's first run. See `row_weights`.
[[nodiscard]] Vector sensor_weights(const Job& job);

[[nodiscard]] ComplexVector weights_in(const Run& run);

/// Each row becomes its real part and its imaginary part.
[[nodiscard]] Matrix split_rows(const ComplexMatrix& matrix);

/// A column for each independent cause of a covariance of (Re, Im, Re, Im, …).
[[nodiscard]] ComplexMatrix independent_errors(Matrix covariance);

/// The rms vibration that the errors may leave, as a share of the first run's.
[[nodiscard]] double doubtful_share(const Job& job, const KnownUnbalance& known);

/// A row for each sensor and one for each plane, both of which the correction suits best.
[[nodiscard]] Sensitivity sensitivity_of(const Job& job, const KnownUnbalance& known);

}  // namespace heavyspot
