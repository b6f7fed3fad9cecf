#pragma once

#include "core/units.h"
#include "signal/block_source.h"

namespace heavyspot {

/// The 1X of a record that has no key-phase, in the channel's raw numbers.
struct Tone {
  double amplitude = 0;  ///< Zero to peak
  double scatter = 0;
  Speed speed;
};

/// The steady tone within 5 % of `near`, in one pass from the source's start, which must have a rate. Throws
/// CannotAnswer if there is none.
[[nodiscard]] Tone measure_tone(BlockSource& source, std::size_t channel, Speed near);

}  // namespace heavyspot
