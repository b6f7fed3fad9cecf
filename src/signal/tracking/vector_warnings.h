#pragma once

#include <string_view>

#include "core/errors.h"
#include "signal/tracking/steady_vector.h"

namespace heavyspot {

/// Says if the speed was only passed through, or held for very few turns.
[[nodiscard]] Warnings speed_warnings(const Track& track, const SteadyPart& part);

/// Faults of the measurement: a dead or clipped channel.
[[nodiscard]] Warnings signal_warnings(const MeanVector& vector, std::string_view channel);

/// Signs that the vibration is not plain unbalance. They are to be expected once a rotor is balanced.
[[nodiscard]] Warnings diagnosis_warnings(const MeanVector& vector, std::string_view channel);

}  // namespace heavyspot
