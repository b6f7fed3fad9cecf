#pragma once

#include <vector>

#include "signal/tracking/block_window.h"

namespace heavyspot {

/// Whether samples pile up at `rail`, the channel's least or greatest value in these stretches.
[[nodiscard]] bool is_flat_at(const std::vector<Stretch>& stretches, std::size_t channel, float rail);

}  // namespace heavyspot
