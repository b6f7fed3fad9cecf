#pragma once

#include <memory>
#include <vector>

#include "signal/block_source.h"

namespace heavyspot {

/// A source's channels at any rising sequence of instants, by the polynomial through eight samples. That
/// shifts no phase, and errs by under 0.5 % at five samples a cycle and 0.003 % at ten.
class Interpolator {
 public:
  explicit Interpolator(std::unique_ptr<BlockSource> source) : source_(std::move(source)) { rewind(); }

  [[nodiscard]] const Layout& layout() const { return source_->layout(); }

  enum class Found { values, nothing, end };
  /// Fills one frame of `block`, from `first_channel` on. There is nothing before the start and in a gap.
  Found write_at(double time_s, Block& block, std::size_t first_channel, std::size_t frame);

  /// Whether the source has times of its own, and so perhaps gaps.
  [[nodiscard]] bool is_uneven() const { return is_uneven_; }
  void rewind();

 private:
  void advance_to(double time_s);
  void take_block();

  std::unique_ptr<BlockSource> source_;
  std::vector<std::vector<float>> channels_;
  std::vector<double> times_s_;
  std::size_t at_ = 0;  ///< The last frame kept that is not after the instant
  std::size_t frames_taken_ = 0;
  bool has_ended_ = false;
  bool is_uneven_ = false;
};

}  // namespace heavyspot
