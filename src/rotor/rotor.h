#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/errors.h"
#include "rotor/coefficients.h"

// A rotor as its user describes it. Every value is SI, speeds are rad/s, and positions are measured along
// the shaft from its left end. The rotor turns from +x towards +y.
namespace heavyspot {

namespace code {
inline constexpr Code bad_rotor{"bad-rotor"};
inline constexpr Code not_modelled{"not-modelled"};
inline constexpr Code beyond_table{"beyond-bearing-table"};
}  // namespace code

struct Material {
  double density = 0;
  double youngs_modulus = 0;
  double shear_modulus = 0;

  [[nodiscard]] double poisson() const { return youngs_modulus / (2 * shear_modulus) - 1; }
};

/// Whose shear coefficient a section uses. With none it is rigid in shear.
enum class Shear { cowper, hutchinson, none };
inline const std::vector<std::string> shear_names{"cowper", "hutchinson", "none"};

/// A diameter that changes linearly along a section.
struct Taper {
  double left = 0;
  double right = left;

  [[nodiscard]] double at(double share) const { return left + share * (right - left); }
};

/// A length of tube. Sections that overlap are layers, such as a sleeve: their masses and stiffnesses add.
struct ShaftSection {
  std::string name;
  double start = 0;
  double length = 0;
  Taper diameter;
  Taper bore;
  Material material;
  Shear shear = Shear::cowper;
  bool rotary_inertia = true;
  bool gyroscopic = true;
  double axial_force = 0;  ///< Tension is positive, and stiffens
  double torque = 0;
  double mass_damping = 0;       ///< C = mass_damping M + stiffness_damping K, fixed in space: 1/s
  double stiffness_damping = 0;  ///< s

  [[nodiscard]] double end() const { return start + length; }
  /// At `share` of the way along.
  [[nodiscard]] double area(double share) const;
  [[nodiscard]] double second_moment(double share) const;
  /// The part between two positions.
  [[nodiscard]] ShaftSection part(double from, double to) const;
};

struct Disc {
  std::string name;
  double position = 0;
  double mass = 0;
  double polar_inertia = 0;
  double diametral_inertia = 0;
  double mass_damping = 0;  ///< As a section's
};

/// A mass that does not turn and moves in x and y.
struct Pedestal {
  std::string name;
  Eigen::Vector2d mass = Eigen::Vector2d::Zero();
  double mass_damping = 0;  ///< As a section's
};

/// A spring and damper from the shaft or a pedestal to a pedestal or the ground.
struct Support {
  enum class Kind { bearing, seal };

  std::string name;
  Kind kind = Kind::bearing;
  double position = 0;                 ///< Not used if it carries a pedestal
  std::optional<std::size_t> carries;  ///< A pedestal, in place of the shaft. Each has one such support.
  std::optional<std::size_t> on;       ///< A pedestal, in place of the ground
  CoefficientTable coefficients;
  bool stiffness_given = true;  ///< If not, it is zero in `coefficients`
  bool damping_given = true;
  double housing_mass = 0;  ///< Moves with the shaft at this position
};

struct Rotor {
  std::string title;
  std::vector<ShaftSection> sections;
  std::vector<Disc> discs;
  std::vector<Support> supports;
  std::vector<Pedestal> pedestals;
  bool keeps_mesh = false;  ///< Sections are not divided into smaller elements

  [[nodiscard]] double length() const;
  /// Positions nearer to each other than this are the same place.
  [[nodiscard]] double resolution() const { return 2e-5 * length(); }
};

/// Of all that turns.
struct MassProperties {
  double mass = 0;
  double shaft_mass = 0;
  double centre = 0;
  double polar_inertia = 0;
  double diametral_inertia = 0;  ///< About the centre
};
[[nodiscard]] MassProperties mass_properties(const Rotor& rotor);

/// Of the widest section at a position: what a sleeve or a disc there fits over.
[[nodiscard]] double outer_diameter(const Rotor& rotor, double position);

/// The positions of the bearings on the shaft, from left to right.
[[nodiscard]] std::vector<double> bearing_positions(const Rotor& rotor);

/// The support under a pedestal.
[[nodiscard]] std::size_t mount_of(const Rotor& rotor, std::size_t pedestal);

/// Each throws BadInput. `check_rotor` names the entry that no real rotor could have.
void check_rotor(const Rotor& rotor);
void check_section(const ShaftSection& section);
void require_on_shaft(const Rotor& rotor, double position);
void require_stiffness(const Rotor& rotor);

/// A warning if some support's table does not cover these speeds.
[[nodiscard]] Warnings check_tables(const Rotor& rotor, double least_speed, double most_speed);

}  // namespace heavyspot
