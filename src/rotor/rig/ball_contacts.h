#pragma once

#include <vector>

#include "rotor/integrator.h"
#include "rotor/rig/rig.h"

namespace heavyspot {

/// The forces by which ball bearings differ from the linear bearings in the model. Only their few stretches
/// are iterated, so a step costs little more than a linear one.
class BallContacts {
 public:
  BallContacts(const RotorModel& model, const std::vector<BallBearing>& bearings);

  /// To be called whenever the integrator has renewed its equations.
  void renew(const Integrator& integrator, double speed);
  /// Corrects the step just taken.
  void correct(Integrator& integrator, double shaft_angle);

  /// On the shaft, beyond the linear force of `support`; zero if that is no ball bearing.
  [[nodiscard]] Eigen::Vector2d extra_force(std::size_t support) const;

 private:
  struct Race {
    BallBearing bearing;
    std::size_t support = 0;
    Shape stretch;
    Eigen::Matrix2d linear_stiffness;
    double contact = 0;  ///< A ball's force is contact × squeeze^1.5
  };
  /// The extra force at a stretch, and its derivative.
  static std::pair<Eigen::Vector2d, Eigen::Matrix2d> extra_at(const Race& race,
                                                              const Eigen::Vector2d& stretch,
                                                              double shaft_angle);
  [[nodiscard]] Vector stretches(const Vector& displacement) const;

  const RotorModel& model_;
  std::vector<Race> races_;
  std::vector<Motion> responses_;  ///< To a unit force in x, then in y, at each race
  Matrix compliance_;              ///< The stretches of those responses
  Vector forces_;
};

}  // namespace heavyspot
