#pragma once

#include <optional>

#include "balance/influence/observations.h"

namespace heavyspot::influence {

/// The unknowns of one row are its as-found reading and then one coefficient a plane.
struct RowFit {
  ComplexVector values;
  ComplexMatrix covariance;   ///< E[δ δᴴ]
  Vector measured_variance;   ///< The part of the covariance's diagonal that measured scatter gives
  double misfit = 0;          ///< χ²
  Index spare_equations = 0;  ///< Real equations beyond the unknowns
};

/// The first plane whose coefficient the row's runs leave open.
[[nodiscard]] std::optional<std::size_t> undetermined_plane(const RowData& data);

/// Weighted least squares. No plane may be undetermined.
[[nodiscard]] RowFit fit_row(const Job& job, const RowData& data);

}  // namespace heavyspot::influence
