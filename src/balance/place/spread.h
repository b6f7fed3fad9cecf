#pragma once

#include <vector>

#include "balance/place/slot.h"

namespace heavyspot {

/// Pieces of any size, one a slot, that make `target` with the least mass: the two neighbouring slots, and
/// the next ones out as those fill. If the slots and `most_mass` cannot make it, the closest that they can.
[[nodiscard]] Pieces spread(Phasor target, std::vector<Slot> slots, double most_mass);

}  // namespace heavyspot
