#pragma once

#include "chart/trace/way.h"
#include "core/errors.h"

namespace heavyspot::chart {

/// Points on the middle of the line that joins `clicks`, which go from left to right. Stretches where it is
/// lost among other lines are passed over. The first and last points are at the ends; one that is `pinned`
/// stays put. Throws CannotAnswer if no line joins them.
[[nodiscard]] std::vector<Spot> follow_line(const Ink& ink, const GridLines& grid,
                                            const std::vector<Spot>& clicks,
                                            const std::array<bool, 2>& pinned);

}  // namespace heavyspot::chart

namespace heavyspot::code {
inline constexpr Code line_lost{"line-lost"};
}
