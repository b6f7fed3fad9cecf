#pragma once

#include "rotor/model.h"

namespace heavyspot {

/// The whole model at one instant.
struct Motion {
  Vector displacement;
  Vector velocity;
  Vector acceleration;
};

/// Steps a rotor through time by the trapezoidal rule, which adds no damping and is stable at any step. The
/// step h enters the rule as 2 tan(Ωh/2)/Ω, which makes motion at the running speed exact: a critical lies
/// where it should even at a few steps a turn. The model must outlive it.
class Integrator {
 public:
  /// While the speed changes, one set of equations serves for four steps, or for longer while it is within a
  /// five-thousandth of `top_speed`.
  Integrator(const RotorModel& model, double step, double top_speed);

  void start(double speed, Vector displacement, Vector velocity, const Vector& force);
  /// Takes one step, at whose end the speed and force are as given. Returns whether it renewed the equations.
  bool advance(double speed, const Vector& force);

  [[nodiscard]] const Motion& motion() const { return motion_; }
  [[nodiscard]] const Equations<BandMatrix>& equations() const { return equations_; }

  /// What a further force at the end of the last step would have added to the motion.
  [[nodiscard]] Motion response_to(Vector force) const;
  /// Adds `factor` times such a response.
  void add(double factor, const Motion& response);

 private:
  void renew(double speed);

  const RotorModel& model_;
  double step_;
  double speed_resolution_;
  double assembled_speed_ = 0;
  double last_speed_ = 0;
  double half_step_ = 0;
  Equations<BandMatrix> equations_;
  BandSolver<double> solver_;
  Motion motion_;
};

}  // namespace heavyspot
