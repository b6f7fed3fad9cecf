#include "signal/tracking/block_window.h"

#include <algorithm>
#include <cmath>

namespace heavyspot {

double BlockWindow::time_of(const Held& held, std::size_t frame) const {
  return held.block->times_s.empty() ? (held.first_frame + frame) / rate_hz_ : held.block->times_s[frame];
}

std::size_t BlockWindow::frames_before(const Held& held, double time_s) const {
  const Block& block = *held.block;
  if (!block.times_s.empty()) return std::ranges::lower_bound(block.times_s, time_s) - block.times_s.begin();
  return static_cast<std::size_t>(
      std::clamp<double>(std::ceil(time_s * rate_hz_) - held.first_frame, 0, block.frames));
}

void BlockWindow::push(BlockPtr block) {
  if (block->frames == 0) return;
  Held& held = blocks_.emplace_back(Held{std::move(block), frames_, newest_s_});
  if (frames_ == 0) held.previous_s = time_of(held, 0) - 1 / rate_hz_;
  frames_ += held.block->frames;
  newest_s_ = time_of(held, held.block->frames - 1);
}

void BlockWindow::forget_before(double time_s) {
  while (blocks_.size() > 1 && blocks_[1].previous_s < time_s) blocks_.pop_front();
}

bool BlockWindow::measure_intervals(std::size_t held, Stretch& stretch) const {
  const std::vector<double>& t = stretch.block->times_s;
  const double after_block =
      held + 1 < blocks_.size() ? time_of(blocks_[held + 1], 0) : t.back() + 1 / rate_hz_;
  for (std::size_t i = stretch.first; i < stretch.first + stretch.frames; ++i) {
    const double before = t[i] - (i > 0 ? t[i - 1] : blocks_[held].previous_s);
    const double after = (i + 1 < t.size() ? t[i + 1] : after_block) - t[i];
    if (std::max(before, after) * rate_hz_ > gap_in_samples) return false;
    stretch.intervals_s.push_back((before + after) / 2);
  }
  return true;
}

std::vector<Stretch> BlockWindow::between(double start_s, double end_s, std::size_t most_frames) const {
  std::vector<Stretch> stretches;
  const auto later = std::ranges::lower_bound(blocks_, start_s, {}, &Held::previous_s);
  if (later == blocks_.begin()) return {};
  for (std::size_t b = later - blocks_.begin() - 1; b < blocks_.size() && blocks_[b].previous_s < end_s;
       ++b) {
    const Held& held = blocks_[b];
    const std::size_t end = frames_before(held, end_s);
    for (std::size_t first = frames_before(held, start_s); first < end; first += most_frames) {
      stretches.push_back(
          {held.block.get(), first, std::min(most_frames, end - first), time_of(held, first)});
      if (!held.block->times_s.empty() && !measure_intervals(b, stretches.back())) return {};
    }
  }
  return stretches;
}

}  // namespace heavyspot
