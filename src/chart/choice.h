#pragma once

#include "chart/validation.h"

namespace heavyspot::chart {

/// Fewer than this can choose a fit or check it, but not both.
inline constexpr Index few_points = 10;

/// From `start`, changes one transform or kernel at a time while that lessens the doubt. The likelihood tunes
/// each rival, but does not judge it: it would gladly give up the gaps, where it has no points.
[[nodiscard]] Validated choose_settings(const Search& search, const Validator& validator,
                                        const Settings& start, const Family& family);

}  // namespace heavyspot::chart
