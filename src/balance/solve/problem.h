#pragma once

#include <vector>

#include "balance/solve/options.h"
#include "balance/solve/span.h"

namespace heavyspot {

/// What a job asks of the weights w, one a plane, apart from the machine that they act on.
struct Problem {
  Objective objective = Objective::least_squares;
  Vector weights;                ///< Of each row in the objective
  Vector per_limit;              ///< One over each row's limit, or 0
  std::vector<Index> sensor_of;  ///< For each row, the first row of the same sensor
  Residuals loads;               ///< In w: each must stay within 1, which is a plane's mass limit
  ComplexVector origin;          ///< w = origin + directions × anything
  ComplexMatrix directions;
  double tolerance = 1e-8;  ///< Of the objective

  /// How much vibration is left, by the objective's measure.
  [[nodiscard]] double size_of(const ComplexVector& residuals) const;
  /// The largest ratio of a row to its limit.
  [[nodiscard]] double share_of_limits(const ComplexVector& residuals) const;
};

/// The best weights for `rows`, and the lightest of them if several are as good. Where the rows' limits
/// cannot be met, they are eased until they can. `worst_case` is taken as `min_max`, the rows being certain.
[[nodiscard]] ComplexVector optimise(const Problem& problem, const Residuals& rows);

}  // namespace heavyspot
