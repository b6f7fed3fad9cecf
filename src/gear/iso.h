#pragma once

#include "gear/mesh.h"

// ISO 6336-1, methods B and C.
namespace heavyspot::gear {

enum class SpeedRange { subcritical, resonance, intermediate, supercritical };
inline const std::vector<std::string> speed_range_names{"subcritical", "main resonance", "intermediate",
                                                        "supercritical"};

/// `ratio` is N, the speed over the resonant speed.
[[nodiscard]] SpeedRange speed_range(double ratio, double load_n_mm);

/// B_p, B_f and B_k: the errors of pitch and form, and the mismatch of the tip relief, over the teeth's
/// deflection.
struct ToothErrors {
  double pitch = 0;
  double form = 0;
  double relief = 1;
};

/// After running in, which depends on the speed.
[[nodiscard]] ToothErrors tooth_errors(const GearPair& pair, const ToothMesh& mesh, double velocity);

[[nodiscard]] double method_b(const ToothErrors& errors, double total_contact_ratio, double ratio,
                              double load_n_mm);

/// Method C's measure of speed, (v z₁ / 100) √(u² / (1 + u²)), in m/s.
[[nodiscard]] double speed_index(const GearPair& pair, double velocity);
/// Past this index the standard's K₃ would fall below 1 and in time take K_v with it, so it is held at 1.
inline constexpr double index_of_unit_k3 = 3;

/// Throws `out_of_range` from the start of the resonance, or from an index of 10 m/s.
[[nodiscard]] double method_c(const GearPair& pair, const ToothMesh& mesh, double velocity);

}  // namespace heavyspot::gear
