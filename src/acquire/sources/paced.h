#pragma once

#include "acquire/live_source.h"

namespace heavyspot {

/// Plays a recording or the virtual rig in real time. `source` must have a rate. Throws BadInput if it is not
/// evenly sampled between its gaps.
[[nodiscard]] std::unique_ptr<LiveSource> in_real_time(std::shared_ptr<BlockSource> source);

}  // namespace heavyspot
