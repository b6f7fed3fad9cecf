#pragma once

#include <optional>

#include "balance/model_based/setup.h"

namespace heavyspot::run_up {

/// `rotor` with a guess for each coefficient that it lacks. They stay marked as not given.
[[nodiscard]] Rotor with_guesses(Rotor rotor, double top_speed);

/// `start` with each bearing that stands on the ground put on a pedestal of unknown mass and stiffness, which
/// users often leave out. None if there is no such bearing, or if a sensor's meaning would change.
[[nodiscard]] std::optional<Rotor> with_pedestals(Rotor start, const std::vector<Pickup>& pickups);

}  // namespace heavyspot::run_up
