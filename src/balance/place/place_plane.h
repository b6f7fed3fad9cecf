#pragma once

#include <vector>

#include "balance/place/room.h"

namespace heavyspot {

/// What a plane will really carry.
struct Placement {
  Pieces kept;    ///< From the last run
  Pieces added;   ///< By hole, or by angle
  Phasor weight;  ///< The effect of it all beyond as found, less that of any weights combined into it
  bool is_proven = true;
};

/// Ways to give a plane the weight `ideal` within its rules, closest first. There is one unless it has stock.
[[nodiscard]] std::vector<Placement> ways_to_place(const Plane& plane, const Room& room, Phasor ideal);

/// Whether `ideal` lies well beyond anything that the plane's holes and limits can hold, whatever the sizes.
[[nodiscard]] bool is_out_of_reach(const Plane& plane, const Room& room, Phasor ideal);

}  // namespace heavyspot
