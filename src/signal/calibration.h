#pragma once

#include <optional>

#include "core/conventions.h"

namespace heavyspot {

/// The chain from a vibration to the numbers of its channel.
struct Calibration {
  Unit unit{"counts"};  ///< Of gain × raw + offset
  double gain = 1;
  double offset = 0;
  double delay_s = 0;      ///< By which the channel arrives later than the key-phase
  double highpass_hz = 0;  ///< Corner of a first-order AC coupling; 0 for none
};

/// How many times `from` is differentiated to give `to`: 1 from displacement to velocity, −1 back.
/// Absent if one does not follow from the other.
[[nodiscard]] std::optional<int> derivatives_between(Dimension from, Dimension to);

/// What a raw 1X vector at `speed` is multiplied by to give `wanted` in SI. `wanted` must follow from the
/// calibration's unit.
[[nodiscard]] Phasor calibration_factor(const Calibration& calibration, Dimension wanted, Speed speed);

}  // namespace heavyspot
