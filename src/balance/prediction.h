#pragma once

#include <vector>

#include "balance/sensitivity.h"

namespace heavyspot {

/// A row's residual under some weights.
struct Prediction {
  Phasor value;
  double radius95 = 0;
};

/// One a row.
[[nodiscard]] std::vector<Prediction> predict(const Sensitivity& machine, const ComplexVector& weights);

/// The rows of one sensor, disc, plane or mode in one condition: one row, or one for each speed of a sweep.
using RowGroup = std::vector<Index>;

/// In the order of their first rows.
[[nodiscard]] std::vector<RowGroup> group_rows(const Sensitivity& machine);

}  // namespace heavyspot
