#include "signal/tracking/vector_warnings.h"

#include <fmt/core.h>

#include "core/text.h"

namespace heavyspot {
namespace {

constexpr Code speed_not_steady{"speed-not-steady"};
constexpr Code few_turns{"few-turns"};
constexpr Code dead_channel{"dead-channel"};
constexpr Code clipping{"clipping"};
constexpr Code phase_wanders{"phase-wanders"};
constexpr Code small_first_order{"small-1x"};
constexpr Code strong_second_order{"strong-2x"};

}  // namespace

Warnings speed_warnings(const Track& track, const SteadyPart& part) {
  if (!part.is_held) {
    return {{speed_not_steady,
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
    return {{dead_channel,
             fmt::format("{} does not move at all: check its cable and supply", in_quotes(channel))}};
  if (vector.clipped_share < 0.2) return {};
  return {{clipping,
           fmt::format(
               "{} is clipped in {:.0f} % of the turns, so its 1X reads low: lower the gain and record again",
               in_quotes(channel), 100 * vector.clipped_share)}};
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
