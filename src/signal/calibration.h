#pragma once

#include <optional>

#include "core/conventions.h"
#include "signal/block_source.h"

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

/// `calibration` with the delays and the AC coupling that a live recording knows of. Its own delay, if it has
/// one, replaces the sensor's. Two couplings act as one at the sum of their corners, well above both.
[[nodiscard]] Calibration with_chain(Calibration calibration, const InputChain& chain);

/// What a 1X vector at `speed` is multiplied by to undo the chain.
[[nodiscard]] Phasor chain_factor(const InputChain& chain, Speed speed);

/// What a raw 1X vector at `speed` is multiplied by to give `wanted` in SI. `wanted` must follow from the
/// calibration's unit.
[[nodiscard]] Phasor calibration_factor(const Calibration& calibration, Dimension wanted, Speed speed);

}  // namespace heavyspot
