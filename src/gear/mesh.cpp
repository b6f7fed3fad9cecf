#include "gear/mesh.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/errors.h"
#include "core/statistics.h"
#include "core/text.h"
#include "core/units.h"

namespace heavyspot::gear {
namespace {

struct Circles {
  double base = 0;
  double tip = 0;
  double root = 0;

  [[nodiscard]] double mean() const { return (tip + root) / 2; }
};

/// The sizes that both ISO methods need, so that one message names all that are missing.
struct Sizes {
  double module = 0;
  double face_width = 0;
  std::array<double, 2> teeth{};
};

Sizes sizes_of(const GearPair& pair) {
  std::vector<std::string> missing;
  const auto value = [&](const std::optional<double>& given, const char* key) {
    if (!given) missing.emplace_back(key);
    return given.value_or(0);
  };
  const Sizes sizes{value(pair.module, "module"),
                    value(pair.face_width, "face_width"),
                    {value(pair.gears[0].teeth, "pinion_teeth"), value(pair.gears[1].teeth, "wheel_teeth")}};
  if (!missing.empty()) fail_for_want_of(replace_all(list_of(missing), "'", ""));
  return sizes;
}

double involute(double angle) { return std::tan(angle) - angle; }

/// From the centre distance, or else the one at which the shifted teeth mesh with no backlash.
double working_pressure_angle(const GearPair& pair, const Sizes& sizes, double transverse,
                              double base_distance) {
  const double wanted = involute(transverse) + 2 * std::tan(pair.pressure_angle) *
                                                   (pair.gears[0].shift + pair.gears[1].shift) /
                                                   (sizes.teeth[0] + sizes.teeth[1]);
  if (wanted <= 0)
    throw BadInput(code::bad_value, "the profile shifts are too far below zero for these gears to mesh");
  double tight = std::cbrt(3 * wanted);
  for (int i = 0; i < 20; ++i) tight -= (involute(tight) - wanted) / square(std::tan(tight));
  if (!pair.centre_distance) return tight;
  const double tight_distance = base_distance / std::cos(tight);
  if (*pair.centre_distance > std::max(base_distance, tight_distance - 0.25 * sizes.module))
    return std::acos(base_distance / *pair.centre_distance);
  throw BadInput(code::bad_value,
                 fmt::format("centre_distance is {:.2f} mm, but these teeth need {:.2f} mm: check it, "
                             "the helix angle and the profile shifts",
                             1e3 * *pair.centre_distance, 1e3 * tight_distance));
}

double transverse_contact_ratio(const GearPair& pair, const Sizes& sizes,
                                const std::array<Circles, 2>& circles, double transverse) {
  const double base_distance = (circles[0].base + circles[1].base) / 2;
  double path = -base_distance * std::tan(working_pressure_angle(pair, sizes, transverse, base_distance));
  for (const Circles& each : circles)
    path += std::sqrt(std::max(0.0, square(each.tip) - square(each.base))) / 2;
  return path / (pi * circles[0].base / sizes.teeth[0]);
}

/// 1 / q′
double solid_spur_stiffness(const GearPair& pair, const std::array<double, 2>& virtual_teeth) {
  const auto [z1, z2] = virtual_teeth;
  const double x1 = pair.gears[0].shift;
  const double x2 = pair.gears[1].shift;
  return 1 / (0.04723 + 0.15551 / z1 + 0.25791 / z2 - 0.00635 * x1 - 0.11654 * x1 / z1 - 0.00193 * x2 -
              0.24188 * x2 / z2 + 0.00529 * x1 * x1 + 0.00182 * x2 * x2);
}

/// c′ / c′_th: C_M C_R C_B cos β, with the allowances for a light load and for other materials than steel.
double stiffness_factor(const GearPair& pair, const Sizes& sizes, double load_n_mm) {
  double blank = 1;
  if (pair.web_thickness) {
    const double rim =
        std::max(1.0, needed(pair.rim_thickness, "rim_thickness, with web_thickness") / sizes.module);
    blank += std::log(std::clamp(*pair.web_thickness / sizes.face_width, 0.2, 1.2)) / (5 * std::exp(rim / 5));
  }
  const double rack = (1 + 0.5 * (1.2 - pair.dedendum)) * (1 - 0.02 * (20 - degrees(pair.pressure_angle)));
  const double modulus = 2 / (1 / pair.gears[0].youngs_modulus + 1 / pair.gears[1].youngs_modulus);
  return 0.8 * blank * rack * std::cos(pair.helix_angle) * std::pow(std::min(1.0, load_n_mm / 100), 0.25) *
         modulus / 206e9;
}

/// kg for each metre of face, on the line of action.
double reduced_mass(const GearPair& pair, const Sizes& sizes, const std::array<Circles, 2>& circles) {
  double lightness = 0;
  for (std::size_t k = 0; k < 2; ++k) {
    const Gear& gear = pair.gears[k];
    if (gear.rim_bore >= circles[k].root) {
      throw BadInput(code::bad_value,
                     fmt::format("a rim bore of {:.1f} mm reaches the tooth roots, at {:.1f} mm",
                                 1e3 * gear.rim_bore, 1e3 * circles[k].root));
    }
    lightness += 1 / (gear.density * (1 - std::pow(gear.rim_bore / circles[k].mean(), 4)) *
                      square(sizes.teeth[k] / sizes.teeth[0]));
  }
  return pi / 8 * square(square(circles[0].mean()) / circles[0].base) / lightness;
}

}  // namespace

double resonance_start(double load_n_mm) { return 0.5 + 0.35 * std::sqrt(std::min(1.0, load_n_mm / 100)); }

ToothMesh mesh_of(const GearPair& pair) {
  const Sizes sizes = sizes_of(pair);
  ToothMesh mesh{.load_n_mm = 1e-3 * pair.tangential_force() * pair.application_factor / sizes.face_width};
  mesh.transverse_pressure_angle = std::atan(std::tan(pair.pressure_angle) / std::cos(pair.helix_angle));
  const double base_helix_sine = std::sin(pair.helix_angle) * std::cos(pair.pressure_angle);
  std::array<Circles, 2> circles;
  for (std::size_t k = 0; k < 2; ++k) {
    const double diameter = sizes.teeth[k] * sizes.module / std::cos(pair.helix_angle);
    const double shift = pair.gears[k].shift;
    circles[k] = {diameter * std::cos(mesh.transverse_pressure_angle),
                  diameter + 2 * sizes.module * (pair.addendum + shift),
                  diameter - 2 * sizes.module * (pair.dedendum - shift)};
    mesh.virtual_teeth[k] = sizes.teeth[k] / ((1 - square(base_helix_sine)) * std::cos(pair.helix_angle));
  }
  mesh.contact_ratio = pair.contact_ratio
                           ? *pair.contact_ratio
                           : transverse_contact_ratio(pair, sizes, circles, mesh.transverse_pressure_angle);
  mesh.overlap_ratio = sizes.face_width * std::sin(pair.helix_angle) / (pi * sizes.module);
  if (mesh.contact_ratio <= 0 || mesh.contact_ratio + mesh.overlap_ratio <= 1) {
    throw CannotAnswer(
        code::out_of_range,
        fmt::format("the contact ratio is {:.2f}, so the teeth lose contact: check the centre distance, "
                    "the shifts and the addendum",
                    std::max(0.0, mesh.contact_ratio)));
  }
  mesh.theoretical_stiffness = solid_spur_stiffness(pair, mesh.virtual_teeth);
  mesh.single_stiffness = mesh.theoretical_stiffness * stiffness_factor(pair, sizes, mesh.load_n_mm);
  mesh.mesh_stiffness =
      mesh.single_stiffness * (0.75 * mesh.contact_ratio + 0.25) * (mesh.contact_ratio < 1.2 ? 0.9 : 1);
  mesh.reduced_mass_kg_mm = 1e-3 * reduced_mass(pair, sizes, circles);
  // The teeth meet at the natural frequency of the mass on the mesh.
  const double natural = 1e3 * std::sqrt(mesh.mesh_stiffness / mesh.reduced_mass_kg_mm);
  mesh.resonance_velocity = natural / sizes.teeth[0] * pair.pitch_diameter(0) / 2;
  return mesh;
}

}  // namespace heavyspot::gear
