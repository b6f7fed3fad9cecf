#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "core/conventions.h"

namespace heavyspot {

inline constexpr double unlimited = std::numeric_limits<double>::infinity();

/// One weight on the rotor, or one cut in it.
struct Piece {
  double mass = 0;          ///< kg, negative for a removal
  double angle = 0;         ///< Radians from the mark, with rotation
  double leverage = 1;      ///< Its radius over the plane's
  std::optional<int> hole;  ///< Counted from 1
  std::optional<Length> depth;

  /// The mass at the plane's radius that does the same.
  [[nodiscard]] Phasor weight() const { return mass * leverage * std::polar(1.0, angle); }
};
using Pieces = std::vector<Piece>;

[[nodiscard]] Phasor total_weight(const Pieces& pieces);
/// What the pieces weigh together, removals counted as masses.
[[nodiscard]] double total_mass(const Pieces& pieces);

/// A hole, slot or blade.
struct Hole {
  double angle = 0;  ///< Radians from the mark, with rotation
  bool is_blocked = false;
};

struct Drill {
  Length diameter;
  double density = 0;
  double point_angle = pi;  ///< Included; π is a flat bottom
  std::optional<Length> max_depth;
  bool is_radial = false;  ///< Inwards from the rim, so that deeper metal counts for less
};

/// A place on the rotor where weights can be fitted. Masses are kg.
struct Plane {
  std::string name;
  std::optional<Length> radius;      ///< Every weight of this plane is counted as a mass at this radius
  std::optional<Length> position;    ///< Along the shaft
  std::optional<Length> fit_radius;  ///< Where the correction goes, if not at `radius`

  std::optional<Phasor> locked;  ///< What the plane carries beyond as found, whatever the answer
  double max_mass = unlimited;   ///< Of all its pieces together

  std::vector<Hole> holes;
  std::vector<double> stock;  ///< Heaviest first
  int max_per_hole = 1;
  double max_mass_per_hole = unlimited;
  int max_pieces = 200;     ///< Of stock
  double tolerance = 0.01;  ///< The share of the ideal within which fewer pieces beat a closer fit

  Pieces existing;           ///< On the rotor as found
  bool combine = false;      ///< The existing weights come off, and the correction takes them in
  bool keep_fitted = false;  ///< What the last run carried stays on
  bool removes = false;      ///< Corrected by taking metal away
  std::optional<Drill> drill;

  [[nodiscard]] double leverage() const { return fit_radius && radius ? fit_radius->si / radius->si : 1; }
};

}  // namespace heavyspot
