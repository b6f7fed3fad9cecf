#pragma once

#include "gear/gear_pair.h"

namespace heavyspot::gear {

/// The pair as ISO 6336-1 sees it: one mass on the spring of its teeth. In the standard's units.
struct ToothMesh {
  double load_n_mm = 0;  ///< F_t K_A / b
  std::array<double, 2> virtual_teeth{};
  double transverse_pressure_angle = 0;
  double contact_ratio = 0;  ///< ε_α
  double overlap_ratio = 0;  ///< ε_β
  /// In N/(mm µm): c′_th of solid spur gears, c′ of one pair of teeth, and c_γα of the mesh.
  double theoretical_stiffness = 0;
  double single_stiffness = 0;
  double mesh_stiffness = 0;
  double reduced_mass_kg_mm = 0;
  double resonance_velocity = 0;  ///< m/s at the pitch line
};

/// The main resonance runs from this share of the resonant speed, N_S, to `resonance_end`.
[[nodiscard]] double resonance_start(double load_n_mm);
inline constexpr double resonance_end = 1.15;

[[nodiscard]] ToothMesh mesh_of(const GearPair& pair);

}  // namespace heavyspot::gear
