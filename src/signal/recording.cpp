#include "signal/recording.h"

#include <utility>

namespace heavyspot {

Recording::Recording(Layout layout, std::vector<BlockPtr> blocks)
    : layout_(std::move(layout)), blocks_(std::move(blocks)) {
  layout_.frames = 0;
  for (const BlockPtr& block : blocks_) *layout_.frames += block->frames;
}

std::vector<float> Recording::samples(std::size_t channel) const {
  std::vector<float> all;
  all.reserve(*layout_.frames);
  for (const BlockPtr& block : blocks_) {
    const auto part = block->channel(channel);
    all.insert(all.end(), part.begin(), part.end());
  }
  return all;
}

std::vector<double> Recording::times_s() const {
  std::vector<double> all;
  all.reserve(*layout_.frames);
  for (const BlockPtr& block : blocks_) {
    for (std::size_t i = 0; i < block->frames; ++i) {
      all.push_back(block->times_s.empty() ? all.size() / layout_.rate_hz.value() : block->times_s[i]);
    }
  }
  return all;
}

Recording record(BlockSource& source) {
  std::vector<BlockPtr> blocks;
  while (BlockPtr block = source.next()) blocks.push_back(std::move(block));
  return {source.layout(), std::move(blocks)};
}

}  // namespace heavyspot
