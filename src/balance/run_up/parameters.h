#pragma once

#include <array>
#include <vector>

#include "balance/model_based/calibration_errors.h"
#include "rotor/rotor.h"

namespace heavyspot::run_up {

/// What the fit may change. Each is zero in the given model. v is the speed over the top speed, less a half.
enum class Kind {
  // The search draws these. Each is the logarithm of a factor.
  shaft_stiffness,
  stiffness_x,
  stiffness_y,
  damping_x,
  damping_y,
  support_mass,  ///< Stands in for a pedestal that the model leaves out
  pedestal_mass,
  disc_mass,
  // These join once the criticals are in place. A slope is a factor e^{xv}; a cross term is added, as a share
  // of the direct terms.
  stiffness_slope_x,
  stiffness_slope_y,
  damping_slope,
  stiffness_xy,
  stiffness_yx,
  cross_slope,
  cross_damping,
  disc_inertia,
  shaft_damping,
  // Of a sensor.
  gain,
  direction,
};
inline constexpr std::size_t kind_count = static_cast<std::size_t>(Kind::direction) + 1;

struct Parameter {
  Kind kind = Kind::shaft_stiffness;
  std::size_t item = 0;  ///< Which support, pedestal, disc or sensor
};

/// The unknowns of a rotor, by rising kind, and their Gaussian prior.
class Parameters {
 public:
  Parameters(const Rotor& rotor, std::size_t sensors, const CalibrationErrors& errors);

  [[nodiscard]] const std::vector<Parameter>& list() const { return list_; }
  [[nodiscard]] Index size() const { return std::ssize(list_); }
  /// How many are of a kind before `kind`.
  [[nodiscard]] Index count_before(Kind kind) const;
  /// The entry of `x` for a parameter; 0 if the rotor has no such one.
  [[nodiscard]] double value(const Vector& x, Kind kind, std::size_t item = 0) const;
  [[nodiscard]] bool has(Kind kind, std::size_t item) const { return place(kind, item) >= 0; }

  /// Lower triangular: it turns independent draws of unit variance into a draw from the prior.
  [[nodiscard]] const Matrix& root() const { return root_; }
  [[nodiscard]] const Matrix& precision() const { return precision_; }

 private:
  [[nodiscard]] Index place(Kind kind, std::size_t item) const;

  std::vector<Parameter> list_;
  std::array<std::vector<Index>, kind_count> places_;
  Matrix root_;
  Matrix precision_;
};

}  // namespace heavyspot::run_up
