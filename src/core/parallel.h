#pragma once

#include <cstddef>
#include <functional>

namespace heavyspot {

/// Calls `work` with each index below `count`, on all cores. If calls throw, the one with the lowest index
/// is thrown again here once all have ended.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace heavyspot
