#include "rotor/rig/ball_contacts.h"

#include <fmt/core.h>

#include <algorithm>

namespace heavyspot {

BallContacts::BallContacts(const RotorModel& model, const std::vector<BallBearing>& bearings)
    : model_(model), forces_(Vector::Zero(2 * std::ssize(bearings))) {
  const Rotor& rotor = model.rotor();
  const double weight_share =
      standard_gravity * mass_properties(rotor).mass / bearing_positions(rotor).size();
  for (BallBearing bearing : bearings) {
    const std::vector<std::size_t> here = bearings_at(rotor, bearing.position);
    if (here.empty() || std::ranges::count(races_, here.front(), &Race::support) > 0) {
      throw BadInput(code::bad_value, fmt::format("the ball bearing at {:g} mm needs a bearing of the rotor "
                                                  "there, and one of its own: check its position",
                                                  bearing.position * 1e3));
    }
    bearing.load = bearing.load.value_or(weight_share);
    races_.push_back({bearing, here.front(), model.mesh().stretch(rotor.supports[here.front()])});
  }
}

Vector BallContacts::stretches(const Vector& displacement) const {
  Vector all(forces_.size());
  for (Index i = 0; i < std::ssize(races_); ++i)
    all.segment<2>(2 * i) = motion_of(races_[i].stretch, displacement);
  return all;
}

void BallContacts::renew(const Integrator& integrator, double speed) {
  // The mean of cos^2.5 over the loaded half of the race, taken over the whole of it.
  constexpr double load_integral = 0.2288;
  responses_.clear();
  compliance_.resize(forces_.size(), forces_.size());
  for (Race& race : races_) {
    race.linear_stiffness = model_.rotor().supports[race.support].coefficients.at(speed).stiffness;
    const double load = race.bearing.load.value_or(0);
    const double stiffness = std::max(race.linear_stiffness.trace() / 2, 0.0);
    race.contact = load * std::pow(stiffness / load, 1.5) / (load_integral * race.bearing.balls);
    for (const int axis : {0, 1}) {
      Vector force = Vector::Zero(model_.size());
      add_force(race.stretch, Eigen::Vector2d::Unit(axis), force);
      responses_.push_back(integrator.response_to(force));
      compliance_.col(std::ssize(responses_) - 1) = stretches(responses_.back().displacement);
    }
  }
}

std::pair<Eigen::Vector2d, Eigen::Matrix2d> BallContacts::extra_at(const Race& race,
                                                                   const Eigen::Vector2d& stretch,
                                                                   double shaft_angle) {
  Eigen::Vector2d force = race.linear_stiffness * stretch;
  Eigen::Matrix2d slope = race.linear_stiffness;
  const Phasor pitch = std::polar(1.0, two_pi / race.bearing.balls);
  Phasor ball = std::polar(1.0, race.bearing.cage_ratio * shaft_angle);
  for (int k = 0; k < race.bearing.balls; ++k, ball *= pitch) {
    const Eigen::Vector2d outward(ball.real(), ball.imag());
    const double squeeze = outward.dot(stretch) - race.bearing.clearance;
    if (squeeze <= 0) continue;
    const double secant = race.contact * std::sqrt(squeeze);
    force -= secant * squeeze * outward;
    slope -= 1.5 * secant * outward * outward.transpose();
  }
  return {force, slope};
}

// Newton's method on stretch = free stretch + compliance × extra(stretch).
void BallContacts::correct(Integrator& integrator, double shaft_angle) {
  if (races_.empty()) return;
  const Vector free = stretches(integrator.motion().displacement);
  Vector stretch = free + compliance_ * forces_;
  Matrix jacobian(free.size(), free.size());
  BandSolver<double> solver;
  for (int round = 0; round < 50; ++round) {
    jacobian.setIdentity();
    for (Index i = 0; i < std::ssize(races_); ++i) {
      const auto [force, slope] = extra_at(races_[i], stretch.segment<2>(2 * i), shaft_angle);
      forces_.segment<2>(2 * i) = force;
      jacobian.middleCols<2>(2 * i) -= compliance_.middleCols<2>(2 * i).lazyProduct(slope);
    }
    Vector change = free + compliance_.lazyProduct(forces_) - stretch;
    if (change.norm() <= 1e-8 * stretch.norm()) break;
    solver.factorise(band_entries(jacobian));
    solver.solve(change.data());
    stretch += change;
  }
  for (Index j = 0; j < forces_.size(); ++j) integrator.add(forces_[j], responses_[j]);
}

Eigen::Vector2d BallContacts::extra_force(std::size_t support) const {
  const auto race = std::ranges::find(races_, support, &Race::support);
  if (race == races_.end()) return {0, 0};
  return forces_.segment<2>(2 * (race - races_.begin()));
}

}  // namespace heavyspot
