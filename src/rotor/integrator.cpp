#include "rotor/integrator.h"

#include <cmath>

#include "core/statistics.h"

namespace heavyspot {

Integrator::Integrator(const RotorModel& model, double step, double top_speed)
    : model_(model), step_(step), speed_resolution_(2e-4 * top_speed) {}

void Integrator::renew(double speed) {
  assembled_speed_ = speed;
  half_step_ = speed == 0 ? step_ / 2 : std::tan(speed * step_ / 2) / speed;
  model_.assemble(speed, equations_);
  const auto& [mass, damping, stiffness] = equations_;
  solver_.factorise(mass.entries() + half_step_ * (damping.entries() + half_step_ * stiffness.entries()));
}

void Integrator::start(double speed, Vector displacement, Vector velocity, const Vector& force) {
  renew(speed);
  last_speed_ = speed;
  motion_ = {std::move(displacement), std::move(velocity), force};
  equations_.damping.add_product(-1, motion_.velocity.data(), motion_.acceleration.data());
  equations_.stiffness.add_product(-1, motion_.displacement.data(), motion_.acceleration.data());
  BandSolver<double> inertia;
  inertia.factorise(equations_.mass.entries());
  inertia.solve(motion_.acceleration.data());
}

bool Integrator::advance(double speed, const Vector& force) {
  // The equations are made for the middle of the speeds that they will serve, so their errors cancel.
  const double change = speed - last_speed_;
  const double lead = change == 0 ? 0 : std::max(speed_resolution_, 1.5 * std::abs(change));
  const bool is_stale = std::abs(speed - assembled_speed_) > 1.001 * lead;
  if (is_stale) renew(speed + std::copysign(lead, change));
  last_speed_ = speed;

  auto& [q, v, a] = motion_;
  q += half_step_ * (2 * v + half_step_ * a);
  v += half_step_ * a;
  a = force;
  equations_.damping.add_product(-1, v.data(), a.data());
  equations_.stiffness.add_product(-1, q.data(), a.data());
  solver_.solve(a.data());
  v += half_step_ * a;
  q += square(half_step_) * a;
  return is_stale;
}

Motion Integrator::response_to(Vector force) const {
  solver_.solve(force.data());
  return {square(half_step_) * force, half_step_ * force, force};
}

void Integrator::add(double factor, const Motion& response) {
  motion_.displacement += factor * response.displacement;
  motion_.velocity += factor * response.velocity;
  motion_.acceleration += factor * response.acceleration;
}

}  // namespace heavyspot
