#include "rotor/rig/machine.h"

#include <algorithm>

#include "core/statistics.h"
#include "rotor/rig/dice.h"

namespace heavyspot {
namespace {

constexpr double seconds_to_fit = 0.25;

double machine_step(const Rig& rig) {
  const double steps_a_turn = rig.ball_bearings.empty() ? 48 : 192;
  return two_pi / (steps_a_turn * rig.fastest());
}

/// A linear rotor starts in its exact steady motion. Ball bearings have none, and need time to settle.
long steps_before_zero(const Rig& rig) { return rig.ball_bearings.empty() ? 4 : 192 * 100; }

Vector force_of_weight(const RotorModel& model, const BandMatrix& mass) {
  const Mesh& mesh = model.mesh();
  Vector fall = Vector::Zero(model.size());
  for (std::size_t node = 0; node < mesh.nodes().size(); ++node)
    fall[2 * mesh.node_freedom(node) + 1] = -standard_gravity;
  return mass * fall;
}

}  // namespace

ComplexVector force_of_bow(const RotorModel& model, Phasor bow) {
  const std::vector<double> bearings = bearing_positions(model.rotor());
  const double middle = (bearings.front() + bearings.back()) / 2;
  const double half_span = bearings.back() - middle;
  const Mesh& mesh = model.mesh();
  Vector shape = Vector::Zero(mesh.freedoms());
  for (std::size_t node = 0; node < mesh.nodes().size(); ++node) {
    const double along = (mesh.nodes()[node] - middle) / half_span;
    shape.segment<2>(mesh.node_freedom(node)) << 1 - square(along), -2 * along / half_span;
  }
  return (forward_circle(bow) * (mesh.shaft().stiffness * shape).transpose()).reshaped();
}

RunningMachine::RunningMachine(const Rig& rig, const RotorModel& model)
    : rig_(rig),
      model_(model),
      speed_(rig.speed),
      first_angle_(two_pi * Dice(rig.seed, 0).uniform(0)),
      step_(machine_step(rig)),
      steps_(-steps_before_zero(rig)),
      integrator_(model, step_, rig.fastest()),
      contacts_(model, rig.ball_bearings),
      load_(load_with(rig.weights)),
      bow_force_(force_of_bow(model, rig.bow * std::polar(1.0, rig.keyphase.angle))),
      weight_(Vector::Zero(model.size())) {
  for (const RigSensor& sensor : rig.sensors) {
    const bool reads_force = sensor.pickup.reads == Dimension::force;
    force_paths_.push_back(reads_force ? supports_under(rig.rotor, sensor.pickup.position)
                                       : std::vector<std::size_t>());
  }
  start();
}

void RunningMachine::start() {
  const Spin spin = spin_at(time());
  const double speed = speed_.at(time()).speed;
  SteadySolver steady(model_);
  steady.set_speed(speed);
  const ComplexVector orbit = steady.solve(square(speed) * load_ + bow_force_) * std::polar(1.0, spin.angle);
  Vector sag = Vector::Zero(model_.size());
  if (!rig_.ball_bearings.empty()) {
    Equations<BandMatrix> equations;
    model_.assemble(speed, equations);
    sag = weight_ = force_of_weight(model_, equations.mass);
    BandSolver<double> statics;
    statics.factorise(equations.stiffness.entries());
    statics.solve(sag.data());
  }
  compute_force(spin);
  integrator_.start(speed, sag + orbit.real(), -speed * orbit.imag(), force_);
  renew(speed);
}

// The ripple is a wobble of the angle, −(share Ω/ν) cos νt, and its derivatives.
Spin RunningMachine::spin_at(double time) const {
  Spin spin = speed_.at(time);
  spin.angle += first_angle_;
  if (rig_.ripple.share == 0) return spin;
  const double nu = two_pi * rig_.ripple.frequency_hz;
  const double sine = rig_.ripple.share * std::sin(nu * time);
  const double cosine = rig_.ripple.share * std::cos(nu * time);
  return {spin.angle - spin.speed * cosine / nu, spin.speed * (1 + sine) - spin.acceleration * cosine / nu,
          spin.acceleration * (1 + 2 * sine) + spin.speed * nu * cosine};
}

ComplexVector RunningMachine::load_with(const std::vector<Phasor>& weights) const {
  std::vector<PointUnbalance> all = rig_.unbalances;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    all.push_back({rig_.planes.at(i).position, weights[i] * rig_.planes[i].radius});
  }
  return unbalance_load(model_.mesh(), all) * std::polar(1.0, rig_.keyphase.angle);
}

double RunningMachine::share_fitted() const {
  const double along = std::min((time() - fitted_at_) / seconds_to_fit, 1.0);
  return square(along) * (3 - 2 * along);
}

void RunningMachine::fit(const std::vector<Phasor>& weights) {
  const double share = share_fitted();
  earlier_load_ = share < 1 ? ComplexVector(share * load_ + (1 - share) * earlier_load_) : load_;
  load_ = load_with(weights);
  fitted_at_ = time();
}

void RunningMachine::go_to_speed(double speed, double seconds) {
  speed_.redirect(time(), {time() + seconds, speed});
}

void RunningMachine::compute_force(const Spin& spin) {
  const Phasor pull = spin.unbalance_force();
  const double share = share_fitted();
  force_ = weight_ + (load_ * (share * pull)).real();
  if (share < 1) force_ += (earlier_load_ * ((1 - share) * pull)).real();
  if (rig_.bow != 0.0) force_ += (bow_force_ * std::polar(1.0, spin.angle)).real();
}

void RunningMachine::renew(double speed) {
  contacts_.renew(integrator_, speed);
  taps_.resize(rig_.sensors.size());
  for (std::size_t i = 0; i < taps_.size(); ++i) {
    if (!taps_[i].empty() && force_paths_[i].empty()) continue;
    taps_[i] = taps_of(rig_.sensors[i].pickup, rig_.rotor, model_.mesh(), speed);
  }
}

void RunningMachine::advance() {
  ++steps_;
  const Spin spin = spin_at(time());
  compute_force(spin);
  // The equations follow the speed without its ripple, which would renew them at every step for no gain.
  const double speed = speed_.at(time()).speed;
  if (integrator_.advance(speed, force_)) renew(speed);
  contacts_.correct(integrator_, spin.angle);
}

Vector RunningMachine::readings() const {
  const auto& [q, v, a] = integrator_.motion();
  Vector values = Vector::Zero(std::ssize(taps_));
  for (Index i = 0; i < values.size(); ++i) {
    for (const Tap& tap : taps_[i]) {
      values[i] += tap.displacement.dot(motion_of(tap.shape, q)) + tap.velocity.dot(motion_of(tap.shape, v)) +
                   tap.acceleration.dot(motion_of(tap.shape, a));
    }
    for (const std::size_t support : force_paths_[i]) {
      values[i] += rig_.sensors[i].pickup.along().dot(contacts_.extra_force(support));
    }
  }
  return values;
}

}  // namespace heavyspot
