#include "balance/geometry.h"

#include "core/units.h"

namespace heavyspot {

double direction_from_top(double left_of_top, Rotation rotation) {
  return pi / 2 + (rotation == Rotation::anticlockwise ? left_of_top : -left_of_top);
}

}  // namespace heavyspot
