#pragma once

#include <deque>
#include <vector>

#include "signal/block_source.h"

namespace heavyspot {

/// Consecutive frames of one block.
struct Stretch {
  const Block* block = nullptr;
  std::size_t first = 0;
  std::size_t frames = 0;
  double first_s = 0;
  std::vector<double> intervals_s;  ///< The time that each frame stands for, if they are uneven

  [[nodiscard]] std::span<const float> channel(std::size_t i) const {
    return block->channel(i).subspan(first, frames);
  }
};

/// The recent blocks of a stream, looked up by time.
class BlockWindow {
 public:
  explicit BlockWindow(double rate_hz) : rate_hz_(rate_hz) {}

  void push(BlockPtr block);
  void forget_before(double time_s);
  [[nodiscard]] double newest_s() const { return newest_s_; }

  /// The frames from `start_s` up to `end_s`, at most `most_frames` a stretch. Empty if any are forgotten
  /// or there is a gap.
  [[nodiscard]] std::vector<Stretch> between(double start_s, double end_s, std::size_t most_frames) const;

 private:
  struct Held {
    BlockPtr block;
    std::size_t first_frame;
    double previous_s;  ///< Of the frame before it
  };
  [[nodiscard]] double time_of(const Held& held, std::size_t frame) const;
  [[nodiscard]] std::size_t frames_before(const Held& held, double time_s) const;
  /// Fills in a stretch's intervals. False if a gap borders on any of its frames.
  bool measure_intervals(std::size_t held, Stretch& stretch) const;

  double rate_hz_;
  std::deque<Held> blocks_;
  std::size_t frames_ = 0;
  double newest_s_ = 0;
};

}  // namespace heavyspot
