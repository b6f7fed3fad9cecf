#pragma once

#include <cmath>

#include "core/conventions.h"
#include "core/matrix.h"

namespace heavyspot {

/// The ellipse x = Re(X e^{iθ}), y = Re(Y e^{iθ}), as (X, Y).
using Orbit = Eigen::Vector2cd;

/// The circle of radius |size| that is travelled with rotation.
[[nodiscard]] inline Orbit forward_circle(Phasor size) { return {size, Phasor(0, -1) * size}; }

/// An orbit is the sum of a circle travelled with rotation and one travelled against it.
[[nodiscard]] inline Phasor forward_part(const Orbit& orbit) {
  return (orbit.x() + Phasor(0, 1) * orbit.y()) / 2.0;
}
[[nodiscard]] inline Phasor backward_part(const Orbit& orbit) { return orbit.x() - forward_part(orbit); }

/// The largest distance from the centre.
[[nodiscard]] inline double major_axis(const Orbit& orbit) {
  return std::sqrt(std::norm(forward_part(orbit))) + std::sqrt(std::norm(backward_part(orbit)));
}

}  // namespace heavyspot
