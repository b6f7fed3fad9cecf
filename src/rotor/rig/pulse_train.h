#pragma once

#include "rotor/rig/dice.h"
#include "rotor/rig/rig.h"

namespace heavyspot {

/// The fewest samples from one pulse to the next with which it is still a pulse and not a wave.
inline constexpr double least_samples_a_pulse = 16;

/// The key-phase voltage without its noise. Edges slope over two samples, as behind an anti-alias filter, so
/// that their times can be interpolated.
[[nodiscard]] double pulse_voltage(const RigKeyphase& keyphase, const Spin& spin, double rate_hz,
                                   const Dice& faults);

}  // namespace heavyspot
