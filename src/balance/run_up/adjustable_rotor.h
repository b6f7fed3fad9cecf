#pragma once

#include "balance/run_up/envelope.h"
#include "balance/run_up/parameters.h"
#include "rotor/reduction.h"
#include "rotor/resonances.h"

namespace heavyspot::run_up {

/// The reduced rotor as a function of the parameters x.
class AdjustableRotor {
 public:
  AdjustableRotor(Rotor start, SpeedRange swept, std::size_t sensors, const CalibrationErrors& errors);

  [[nodiscard]] const Parameters& parameters() const { return parameters_; }
  [[nodiscard]] SpeedRange swept() const { return swept_; }
  /// The rotor at x = 0.
  [[nodiscard]] const Rotor& start() const { return start_; }
  /// The rotor that `x` stands for. Its supports are tabulated over the swept range.
  [[nodiscard]] Rotor updated(const Vector& x) const;

  [[nodiscard]] Dynamics dynamics(const Vector& x, const Timeline& timeline) const;

  /// For each of the first `count` parameters, the load whose response is the derivative of `motion`:
  /// −(∂M q″ + ∂D q′ + ∂K q). Those of sensors have none.
  [[nodiscard]] std::vector<Load> derivative_loads(const Vector& x, Index count, const Dynamics& dynamics,
                                                   const Timeline& timeline,
                                                   const EnvelopeMotion& motion) const;

  /// A weight for each coordinate of one plane.
  [[nodiscard]] Vector deflection_at(double position) const;
  [[nodiscard]] Vector tilt_of(const Disc& disc) const;
  [[nodiscard]] Readout readout(const Pickup& pickup) const;

 private:
  /// A support's parameters, by kind.
  using SupportValues = std::array<double, kind_count>;
  [[nodiscard]] SupportValues values_of(const Vector& x, std::size_t support) const;
  [[nodiscard]] double centred(double speed) const { return speed / swept_.most - 0.5; }
  [[nodiscard]] Dynamics::Spring spring(std::size_t support, const SupportValues& values, double speed) const;
  [[nodiscard]] double added_mass(const Vector& x, std::size_t support) const;
  [[nodiscard]] double shaft_damping(const Vector& x) const;
  [[nodiscard]] Rotor with_masses(const Vector& x) const;

  SpeedRange swept_;
  Rotor start_;
  double mass_;
  ReducedRotor reduced_;
  Parameters parameters_;
};

/// The force of a unit unbalance at each step, Ω² − iα, in x and y.
[[nodiscard]] ComplexMatrix unbalance_history(const Timeline& timeline);

}  // namespace heavyspot::run_up
