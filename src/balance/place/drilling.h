#pragma once

#include "balance/plane.h"

namespace heavyspot {

/// A drilled hole. Its depth is to the tip of the point.
struct Cut {
  double depth = 0;
  double mass = 0;
  double effect = 0;  ///< The mass at the hole's mouth that does the same
};

/// The hole whose `measure` is `amount`, or the deepest allowed if that is less. `radius` is that of its
/// mouth, and is used only for a radial hole.
[[nodiscard]] Cut cut_for(const Drill& drill, double radius, double Cut::*measure, double amount);

/// Throws BadInput for an unusually deep hole in a plane that does not say how much metal there is.
void require_drillable(const Plane& plane, const Pieces& pieces);

}  // namespace heavyspot
