#pragma once

#include "chart/trace/ink.h"

namespace heavyspot::chart {

/// The darkness of the grid line, if any, at each whole x and at each whole y.
struct GridLines {
  std::array<Vector, 2> darkness;

  [[nodiscard]] double at(const Spot& spot) const;
};

/// Grid lines are what stays dark nearly all the way across the box from `least` to `most`.
[[nodiscard]] GridLines find_grid_lines(const Ink& ink, const Spot& least, const Spot& most);

/// The cheapest way between two spots, cell by cell, by A*. A step costs 1 on a curve, about 6 on a grid line
/// and 12 on bare paper, so the way crosses grid lines and gaps but does not turn along them.
[[nodiscard]] std::vector<Spot> cheapest_way(const Ink& ink, const GridLines& grid, double line_darkness,
                                             const Spot& start, const Spot& end);

}  // namespace heavyspot::chart
