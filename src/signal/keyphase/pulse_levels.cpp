#include "signal/keyphase/pulse_levels.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/statistics.h"
#include "signal/extremes.h"

namespace heavyspot {
namespace {

constexpr std::size_t parts_behind = 96;
constexpr std::size_t parts_consulted = 7;

/// The median change from one sample to the next, which pulses barely affect.
float typical_step(std::span<const float> part) {
  std::vector<float> steps;
  for (std::size_t i = 1; i < part.size(); i += part.size() / 64 + 1)
    steps.push_back(std::abs(part[i] - part[i - 1]));
  return steps.empty() ? 0 : median(std::move(steps));
}

}  // namespace

void PulseLevels::add(std::span<const float> part) {
  const auto [low, high] = extremes(part);
  // White noise spans about 5 to 7 times its median step.
  parts_.push_back(high - low > 8 * typical_step(part) ? Levels{low, high} : Levels{});
}

/// The third largest swing about the waiting part, with distant ones counting for less.
float PulseLevels::typical_swing() const {
  constexpr float fading_parts = 48;
  std::vector<float> swings;
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const float distance = std::abs(static_cast<float>(i) - static_cast<float>(next_));
    swings.push_back(parts_[i].swing() / (1 + distance / fading_parts));
  }
  return quantile(std::move(swings), 1 - 2.5 / std::max<double>(parts_.size(), 5));
}

std::optional<Levels> PulseLevels::take() {
  const float least_swing = typical_swing() / 4;
  std::vector<float> lows;
  std::vector<float> negated_highs;
  const auto consult = [&](std::size_t i) {
    if (i >= parts_.size() || parts_[i].swing() <= least_swing) return;
    lows.push_back(parts_[i].low);
    negated_highs.push_back(-parts_[i].high);
  };
  consult(next_);
  for (std::size_t away = 1; away < parts_.size() && lows.size() < parts_consulted; ++away) {
    consult(next_ + away);
    if (away <= next_) consult(next_ - away);
  }
  if (++next_ > parts_behind) {
    parts_.pop_front();
    --next_;
  }
  if (lows.empty()) return std::nullopt;
  return Levels{quantile(std::move(lows), 0.3), -quantile(std::move(negated_highs), 0.3)};
}

}  // namespace heavyspot
