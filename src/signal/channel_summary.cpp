#include "signal/channel_summary.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "signal/extremes.h"

namespace heavyspot {

RecordingSummary summarise(BlockSource& source, const Progress& progress) {
  const Layout& layout = source.layout();
  RecordingSummary summary{.rate_hz = layout.rate_hz};
  for (const Channel& channel : layout.channels)
    summary.channels.push_back({channel, 0, HUGE_VAL, -HUGE_VAL});
  while (const BlockPtr block = source.next()) {
    if (block->frames == 0) continue;
    summary.frames += block->frames;
    for (std::size_t c = 0; c < summary.channels.size(); ++c) {
      const auto samples = block->channel(c);
      const auto [low, high] = extremes(samples);
      ChannelSummary& so_far = summary.channels[c];
      so_far.mean += std::transform_reduce(samples.begin(), samples.end(), 0.0, std::plus(),
                                           [](float x) { return double{x}; });
      so_far.least = std::min<double>(so_far.least, low);
      so_far.most = std::max<double>(so_far.most, high);
    }
    if (layout.frames) progress("Reading", static_cast<double>(summary.frames) / *layout.frames);
  }
  for (ChannelSummary& channel : summary.channels) channel.mean /= summary.frames;
  return summary;
}

}  // namespace heavyspot
