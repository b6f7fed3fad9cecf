#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/progress.h"
#include "signal/block_source.h"

namespace heavyspot {

struct PickedChannel {
  std::size_t index = 0;
  std::string name;
};

/// Some of a source's channels, in their order, under new names.
[[nodiscard]] std::unique_ptr<BlockSource> pick_channels(std::unique_ptr<BlockSource> source,
                                                         const std::vector<PickedChannel>& picked);

/// The frames from `from_s` until just before `to_s`, timed from the first of them. Their number is an
/// estimate.
[[nodiscard]] std::unique_ptr<BlockSource> between_times(std::unique_ptr<BlockSource> source, double from_s,
                                                         double to_s);

/// Reads through a source that only estimates its frames to count them, and keeps them if they fit. Throws
/// BadInput if there are none.
[[nodiscard]] std::unique_ptr<BlockSource> counted(std::unique_ptr<BlockSource> source,
                                                   std::size_t memory_bytes, const Progress& progress);

/// Its `next` throws BadInput at a sample that is NaN or too large, giving `place` and the time after
/// `start_s`.
[[nodiscard]] std::unique_ptr<BlockSource> refusing_unusable(std::unique_ptr<BlockSource> source,
                                                             float largest, std::string place,
                                                             double start_s);

/// Of frame `k` of a block that has `frames_before` it in its stream. With no rate, frames are a second
/// apart.
[[nodiscard]] inline double time_of_frame(const Layout& layout, const Block& block, std::size_t frames_before,
                                          std::size_t k) {
  return block.times_s.empty() ? static_cast<double>(frames_before + k) / layout.rate_hz.value_or(1)
                               : block.times_s[k];
}

}  // namespace heavyspot
