#include "signal/interpolator.h"

#include <array>
#include <numeric>

#include "signal/excerpt.h"

namespace heavyspot {
namespace {

constexpr std::size_t stencil = 8;
constexpr std::size_t stencil_before = stencil / 2 - 1;

/// Lagrange's weights at `share` of the way from the fourth sample to the fifth.
std::array<float, stencil> stencil_weights(float share) {
  // 1 / ∏(i − j) over j ≠ i
  std::array<float, stencil> weights{-1 / 5040.F, 1 / 720.F, -1 / 240.F, 1 / 144.F,
                                     -1 / 144.F,  1 / 240.F, -1 / 720.F, 1 / 5040.F};
  float from_left = 1;
  float from_right = 1;
  for (int i = 0; i < 8; ++i) {
    weights[i] *= from_left;
    weights[7 - i] *= from_right;
    from_left *= share + 3 - i;
    from_right *= share - 4 + i;
  }
  return weights;
}

}  // namespace

void Interpolator::rewind() {
  source_->rewind();
  channels_.assign(layout().channels.size(), {});
  times_s_.clear();
  at_ = frames_taken_ = 0;
  has_ended_ = false;
}

void Interpolator::take_block() {
  const BlockPtr block = source_->next();
  has_ended_ = !block;
  if (has_ended_) return;
  const std::size_t spent = at_ - std::min(at_, stencil_before);
  at_ -= spent;
  times_s_.erase(times_s_.begin(), times_s_.begin() + spent);
  for (std::size_t k = 0; k < block->frames; ++k)
    times_s_.push_back(time_of_frame(layout(), *block, frames_taken_, k));
  for (std::size_t c = 0; c < channels_.size(); ++c) {
    channels_[c].erase(channels_[c].begin(), channels_[c].begin() + spent);
    channels_[c].insert(channels_[c].end(), block->channel(c).begin(), block->channel(c).end());
  }
  frames_taken_ += block->frames;
  is_uneven_ = !block->times_s.empty();
}

void Interpolator::advance_to(double time_s) {
  for (;; ++at_) {
    while (at_ + stencil >= times_s_.size() && !has_ended_) take_block();
    if (at_ + 1 >= times_s_.size() || times_s_[at_ + 1] > time_s) return;
  }
}

Interpolator::Found Interpolator::write_at(double time_s, Block& block, std::size_t first_channel,
                                           std::size_t frame) {
  const double step = 1 / layout().rate_hz.value_or(1);
  const double slack = 1e-4 * step;
  advance_to(time_s + slack);
  const auto write = [&](const auto& value_near) {
    for (std::size_t c = 0; c < channels_.size(); ++c)
      block.channel(first_channel + c)[frame] = value_near(&channels_[c][at_]);
    return Found::values;
  };
  if (times_s_.empty()) return Found::end;
  const double since = time_s - times_s_[at_];
  const bool is_last = at_ + 1 == times_s_.size();
  if (since < -slack) return Found::nothing;
  if (is_last && since > step - slack) return Found::end;  // The last sample stands for its whole interval.
  if (is_last || since < slack) return write([](const float* x) { return *x; });

  const double interval = times_s_[at_ + 1] - times_s_[at_];
  if (interval > gap_in_samples * step) return Found::nothing;
  const auto share = static_cast<float>(since / interval);
  const std::size_t first = at_ - stencil_before;
  if (at_ < stencil_before || first + stencil > times_s_.size() ||
      times_s_[first + stencil - 1] - times_s_[first] > (stencil - 0.25) * step) {
    return write([&](const float* x) { return x[0] + share * (x[1] - x[0]); });
  }
  const auto weights = stencil_weights(share);
  // About the nearest sample, so that a constant stays exact.
  return write([&](const float* x) {
    return *x + std::inner_product(weights.begin(), weights.end(), x - stencil_before, 0.F, std::plus(),
                                   [&](float weight, float value) { return weight * (value - *x); });
  });
}

}  // namespace heavyspot
