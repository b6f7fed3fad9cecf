#pragma once

#include <vector>

#include "signal/block_source.h"

namespace heavyspot {

/// A whole record in memory. Copies share their samples.
class Recording : public BlockSource {
 public:
  Recording(Layout layout, std::vector<BlockPtr> blocks);

  [[nodiscard]] const Layout& layout() const override { return layout_; }
  [[nodiscard]] BlockPtr next() override {
    return position_ < blocks_.size() ? blocks_[position_++] : nullptr;
  }
  void rewind() override { position_ = 0; }

  /// One channel from end to end.
  [[nodiscard]] std::vector<float> samples(std::size_t channel) const;
  /// The time of every frame. The recording must have a rate.
  [[nodiscard]] std::vector<double> times_s() const;

 private:
  Layout layout_;
  std::vector<BlockPtr> blocks_;
  std::size_t position_ = 0;
};

/// Takes in all that is left of a source that ends.
[[nodiscard]] Recording record(BlockSource& source);

}  // namespace heavyspot
