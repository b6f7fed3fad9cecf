#pragma once

#include "rotor/rotor.h"

namespace heavyspot {

/// A shaft's matrices in one plane of bending. With the same matrices in x and y, and r = x + i y,
///   mass r″ + (damping − iΩ polar) r′ + (stiffness − i twist) r = force.
template <class Square>
struct ShaftMatrices {
  Square mass;
  Square polar;
  Square damping;
  Square stiffness;
  Square twist;  ///< From torque
};

/// κ G A at mid-length; infinite for a section that is rigid in shear.
[[nodiscard]] double shear_rigidity(const ShaftSection& section);

/// φ = 12 E I / (κ G A L²)
[[nodiscard]] double shear_ratio(const ShaftSection& element);

/// The deflection at `share` of the way along, for a unit of each freedom: deflection and tilt at the left
/// end, then at the right.
[[nodiscard]] Eigen::Vector4d deflection_shapes(double length, double shear_ratio, double share);

/// A two-node Timoshenko beam with consistent mass.
[[nodiscard]] ShaftMatrices<Eigen::Matrix4d> beam_element(const ShaftSection& element);

}  // namespace heavyspot
