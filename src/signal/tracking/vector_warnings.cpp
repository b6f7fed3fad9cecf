#include "signal/tracking/vector_warnings.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/statistics.h"
#include "core/text.h"

namespace heavyspot {
namespace {

constexpr Code few_turns{"few-turns"};

constexpr Code clipping{"clipping"};
constexpr Code phase_wanders{"phase-wanders"};
constexpr Code small_first_order{"small-1x"};
constexpr Code strong_second_order{"strong-2x"};

}  // namespace

std::optional<Warning> dropout_warning(const Track& track, const SteadyPart& part, std::size_t channel,
                                       std::string_view name) {
  std::vector<float> powers;
  powers.reserve(part.turns.size());
  for (const std::size_t i : part.turns)
    powers.push_back(std::norm(track.turns[i].channels[channel].first) / 2);
  // The whole signal under a fifteenth of the 1X that it has elsewhere. Knocks raise only a few turns.
  const float silence = quantile(std::move(powers), 0.85) / (15 * 15);
  const auto is_silent = [&](std::size_t i) { return track.turns[i].channels[channel].variance < silence; };
  const auto first = std::ranges::find_if(part.turns, is_silent);
  if (first == part.turns.end()) return std::nullopt;
  return Warning{code::dead_channel,
                 fmt::format("{} falls silent in {} of {} turns, first at {:.2f} s, so its 1X reads low: "
                             "check its cable and record again",
                             in_quotes(name), std::ranges::count_if(part.turns, is_silent), part.turns.size(),
                             track.turns[*first].time_s)};
}

Warnings speed_warnings(const Track& track, const SteadyPart& part) {
  if (!part.is_held) {
    return {{code::speed_not_steady,
             fmt::format("the speed was never held; {} of {} turns, near {:.0f} rpm, are used: hold one "
                         "speed for a few seconds",
                         part.turns.size(), track.turns.size(), rpm(part.speed))}};
  }
  if (part.turns.size() >= 8) return {};
  return {{few_turns, fmt::format("only {} turns at {:.0f} rpm could be used: record 30 or more",
                                  part.turns.size(), rpm(part.speed))}};
}

Warnings signal_warnings(const MeanVector& vector, std::string_view channel) {
  if (vector.rms == 0)
    return {{code::dead_channel,
             fmt::format("{} does not move at all: check its cable and supply", in_quotes(channel))}};
  if (vector.clipped_share < 0.2) return {};
  return {{clipping,
           fmt::format(
               "{} is clipped in {:.0f} % of the turns, so its 1X reads low: lower the gain and record again",
               in_quotes(channel), 100 * vector.clipped_share)}};
}

Warnings signal_warnings(const Track& track, std::size_t index, std::string_view channel) {
  // A sweep clips in few of its turns, but those are at the critical.
  std::vector<std::size_t> turns(track.turns.size());
  std::iota(turns.begin(), turns.end(), 0);
  const MeanVector whole = mean_vector(track, turns, index);
  if (whole.rms == 0 || whole.clipped_share * turns.size() < 3) return signal_warnings(whole, channel);
  return {
      {clipping,
       fmt::format("{} is clipped in {:.0f} turns, so its peak reads low: lower the gain and record again",
                   in_quotes(channel), whole.clipped_share * turns.size())}};
}

Warnings diagnosis_warnings(const MeanVector& vector, std::string_view channel) {
  Warnings warnings;
  if (vector.rms == 0) return warnings;
  const std::string name = in_quotes(channel);
  if (vector.first_share() < 0.35) {
    warnings.push_back(
        {small_first_order,
         fmt::format("1X is only {:.0f} % of the vibration on {}, and balancing will not lower the rest",
                     100 * vector.first_share(), name)});
  }
  if (vector.phase_wander > radians(15)) {
    warnings.push_back(
        {phase_wanders,
         fmt::format("the phase on {} wanders by {:.0f}° rms: look for looseness, a rub or a machine "
                     "nearby at almost the same speed, or record for longer",
                     name, degrees(vector.phase_wander))});
  }
  if (std::abs(vector.second) > 0.75 * std::abs(vector.first) && std::abs(vector.second) > 0.3 * vector.rms) {
    warnings.push_back(
        {strong_second_order, fmt::format("2X rivals 1X on {}: look for misalignment or looseness", name)});
  }
  return warnings;
}

}  // namespace heavyspot
