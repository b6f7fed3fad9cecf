#pragma once

#include <string_view>

#include "core/errors.h"
#include "signal/tracking/steady_vector.h"

namespace heavyspot {

namespace code {
inline constexpr Code dead_channel{"dead-channel"};
inline constexpr Code speed_not_steady{"speed-not-steady"};
}  // namespace code

/// Says if a channel fell silent for some of the steady turns, as a loose cable makes it.
[[nodiscard]] std::optional<Warning> dropout_warning(const Track& track, const SteadyPart& part,
                                                     std::size_t channel, std::string_view name);

/// Says if the speed was only passed through, or held for very few turns.
[[nodiscard]] Warnings speed_warnings(const Track& track, const SteadyPart& part);

/// Faults of the measurement: a dead or clipped channel.
[[nodiscard]] Warnings signal_warnings(const MeanVector& vector, std::string_view channel);
/// The same over a whole track. `index` counts within it.
[[nodiscard]] Warnings signal_warnings(const Track& track, std::size_t index, std::string_view channel);

/// Signs that the vibration is not plain unbalance. They are to be expected once a rotor is balanced.
[[nodiscard]] Warnings diagnosis_warnings(const MeanVector& vector, std::string_view channel);

}  // namespace heavyspot
