#pragma once

#include <vector>

#include "core/progress.h"
#include "signal/block_source.h"

namespace heavyspot {

struct ChannelSummary {
  Channel channel;
  double mean = 0;
  double least = 0;
  double most = 0;
};

struct RecordingSummary {
  std::size_t frames = 0;
  std::optional<double> rate_hz;
  std::vector<ChannelSummary> channels;
  std::string group;  ///< Of its file, if that has any
};

/// Reads a source that holds at least one frame to its end.
[[nodiscard]] RecordingSummary summarise(BlockSource& source, const Progress& progress = {});

}  // namespace heavyspot
