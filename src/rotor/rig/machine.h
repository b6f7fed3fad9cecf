#pragma once

#include <vector>

#include "rotor/rig/ball_contacts.h"

namespace heavyspot {

/// The shaft is free of stress when bent into a parabola through the outer bearings, so the bow acts as the
/// force that would bend a straight shaft so.
[[nodiscard]] ComplexVector force_of_bow(const RotorModel& model, Phasor bow);

/// The rig's rotor, turning. It moves in steps of its own, chosen for the top speed and not for the sample
/// rate, and gives each sensor's ideal reading at each. The rig and the model must outlive it.
class RunningMachine {
 public:
  /// Starts a little before time zero, already in steady motion.
  RunningMachine(const Rig& rig, const RotorModel& model);

  [[nodiscard]] double step() const { return step_; }
  /// The last step taken ended at `steps() × step()`.
  [[nodiscard]] long steps() const { return steps_; }
  void advance();
  /// SI, one a sensor, without noise, offset, runout or 2X.
  [[nodiscard]] Vector readings() const;

  [[nodiscard]] Spin spin_at(double time) const;

  /// The weights change smoothly over the next quarter second.
  void fit(const std::vector<Phasor>& weights);
  void go_to_speed(double speed, double seconds);

 private:
  [[nodiscard]] double time() const { return static_cast<double>(steps_) * step_; }
  [[nodiscard]] ComplexVector load_with(const std::vector<Phasor>& weights) const;
  [[nodiscard]] double share_fitted() const;
  void compute_force(const Spin& spin);
  void start();
  void renew(double speed);

  const Rig& rig_;
  const RotorModel& model_;
  SpeedHistory speed_;
  double first_angle_;
  double step_;
  long steps_;
  Integrator integrator_;
  BallContacts contacts_;
  std::vector<std::vector<Tap>> taps_;                 ///< Of each sensor
  std::vector<std::vector<std::size_t>> force_paths_;  ///< The supports whose force each sensor carries

  ComplexVector load_;
  ComplexVector earlier_load_;
  double fitted_at_ = -HUGE_VAL;
  ComplexVector bow_force_;
  Vector weight_;
  Vector force_;
};

}  // namespace heavyspot
