#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

// Everything is SI. The standards' empirical formulas convert to their own units where they are written.
namespace heavyspot::gear {

enum class Material { case_hardened, through_hardened, pearlitic_iron, ferritic_iron, grey_iron };
inline const std::vector<std::string> material_names{"case-hardened", "through-hardened", "pearlitic-iron",
                                                     "ferritic-iron", "grey-iron"};

struct Gear {
  std::optional<double> teeth;
  double shift = 0;     ///< In modules
  double rim_bore = 0;  ///< The diameter inside a rim that carries the teeth; 0 for a solid gear
  std::optional<Material> material;
  std::optional<double> contact_limit;  ///< σ_H lim
  double youngs_modulus = 206e9;
  double density = 7830;
};

/// What is known of an external pair of spur or helical gears. Each method asks for what it needs.
struct GearPair {
  std::string name;
  std::array<Gear, 2> gears;  ///< The pinion and the wheel

  std::optional<double> module;  ///< Normal
  std::optional<double> pinion_diameter;
  std::optional<double> face_width;
  std::optional<double> centre_distance;
  double pressure_angle = 0.3490658503988659;  ///< Normal; 20°
  double helix_angle = 0;
  double addendum = 1;  ///< Of the basic rack, in modules
  double dedendum = 1.25;
  std::optional<double> contact_ratio;  ///< ε_α, in place of the one from the sizes
  std::optional<double> web_thickness;  ///< Of a wheel that is not a solid disc
  std::optional<double> rim_thickness;

  std::optional<double> velocity;  ///< At the pitch line; or else
  std::optional<double> pinion_speed;
  std::optional<double> force;  ///< Tangential; or else one of
  std::optional<double> torque;
  std::optional<double> power;
  double application_factor = 1;

  std::optional<double> accuracy;  ///< AGMA A_v
  bool in_us_form = false;         ///< AGMA 2001's √V in ft/min, for 2101's √(200 v)
  std::optional<int> grade;        ///< ISO 1328
  std::optional<int> din_grade;    ///< DIN 3962
  std::optional<double> pitch_deviation;
  std::optional<double> form_deviation;
  std::optional<double> tip_relief;

  /// These throw `missing_key`, naming what to add.
  [[nodiscard]] double pitch_diameter(std::size_t gear) const;
  [[nodiscard]] double pitch_line_velocity() const;
  [[nodiscard]] double tangential_force() const;
};

[[noreturn]] void fail_for_want_of(const std::string& what);

template <class T>
[[nodiscard]] T needed(const std::optional<T>& value, const std::string& what) {
  if (!value) fail_for_want_of(what);
  return *value;
}

}  // namespace heavyspot::gear
