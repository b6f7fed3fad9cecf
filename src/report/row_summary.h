#pragma once

#include <vector>

#include "balance/result.h"

namespace heavyspot {

/// A group of rows, and where in it the largest values lie: over a sweep, its peaks.
struct RowSummary {
  RowGroup rows;
  Index before = 0;
  Index after = 0;

  [[nodiscard]] bool is_sweep() const { return rows.size() > 1; }
};

[[nodiscard]] std::vector<RowSummary> summarise(const Result& result);

/// The `most` that are left highest by the rows' common scale, in their first order.
[[nodiscard]] std::vector<RowSummary> highest_left(const Result& result, std::vector<RowSummary> all,
                                                   std::size_t most);

}  // namespace heavyspot
