#pragma once

#include <vector>

#include "signal/block_source.h"
#include "signal/keyphase/options.h"

namespace heavyspot {

[[nodiscard]] bool is_named_like_a_tach(const Channel& channel);

/// The one of `candidates` that is plainly the key-phase, by its pulses and its name. Throws if there is none
/// or more than one. Reads no more than it needs, and rewinds the source.
[[nodiscard]] std::size_t find_keyphase_channel(BlockSource& source,
                                                const std::vector<std::size_t>& candidates,
                                                const KeyphaseOptions& options);

}  // namespace heavyspot
