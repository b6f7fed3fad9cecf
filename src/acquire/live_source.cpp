#include "acquire/live_source.h"

namespace heavyspot {

BlockPtr deinterleave(std::span<const float> frames, std::size_t channels) {
  auto block = std::make_shared<Block>(channels, frames.size() / channels);
  for (std::size_t c = 0; c < channels; ++c) {
    const auto samples = block->channel(c);
    for (std::size_t k = 0; k < samples.size(); ++k) samples[k] = frames[k * channels + c];
  }
  return block;
}

}  // namespace heavyspot
