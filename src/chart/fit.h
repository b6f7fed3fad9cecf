#pragma once

#include "chart/validation.h"
#include "core/progress.h"

namespace heavyspot::chart {

inline constexpr Index most_points = 200'000;

struct Fit {
  Points points;
  Family family;
  Settings settings;
  Model model;
  Vector point_errors;  ///< For each of `points`, as in `Validated`
  Vector curve_errors;
  Index points_fitted = 0;  ///< Of very many, the rest only check the fit
};

/// Chooses the transforms, kernels, widths and smoothing, and measures the error.
[[nodiscard]] Fit fit_chart(const Points& points, const Progress& progress = {},
                            const SearchObserver& observer = {});

}  // namespace heavyspot::chart
