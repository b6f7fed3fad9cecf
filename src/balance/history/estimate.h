#pragma once

#include "balance/estimate.h"

namespace heavyspot::code {
inline constexpr Code unlike_history{"unlike-history"};
inline constexpr Code history_disagrees{"history-disagrees"};
}  // namespace heavyspot::code

namespace heavyspot::history {

/// From the first run alone, by ridge regression from readings to weights over finished jobs on sister
/// machines.
[[nodiscard]] Estimate estimate(const Job& job);

}  // namespace heavyspot::history
