#include "linkage/dynamics.h"

#include "core/statistics.h"

namespace heavyspot::linkage {
namespace {

constexpr double creep_speed = 0.01;

/// A point's velocity for unit speed of each driven link, and its acceleration while both are steady.
struct PointMotion {
  Xy by_crank;
  Xy by_servo;
  Xy drift;

  [[nodiscard]] Joints torque_to_exert(Xy force) const {
    return {dot(by_crank, force), dot(by_servo, force)};
  }
};

/// The same for the angle of a coupler.
struct Swing {
  Joints by;
  double speed = 0;
  double drift = 0;

  /// The point at `reach` from `root`.
  [[nodiscard]] PointMotion carry(const PointMotion& root, Xy reach) const {
    return {root.by_crank + by.crank * left_of(reach), root.by_servo + by.servo * left_of(reach),
            root.drift + drift * left_of(reach) - speed * speed * reach};
  }
};

void add_mass(Dynamics::Terms& terms, double mass, const PointMotion& point, double gravity) {
  terms.inertia.crank += mass * dot(point.by_crank, point.by_crank);
  terms.inertia.shared += mass * dot(point.by_crank, point.by_servo);
  terms.inertia.servo += mass * dot(point.by_servo, point.by_servo);
  terms.bias = terms.bias + mass * point.torque_to_exert(point.drift + Xy{0, gravity});
}

void add_inertia(Dynamics::Terms& terms, double inertia, const Swing& swing) {
  terms.inertia.crank += inertia * swing.by.crank * swing.by.crank;
  terms.inertia.shared += inertia * swing.by.crank * swing.by.servo;
  terms.inertia.servo += inertia * swing.by.servo * swing.by.servo;
  terms.bias = terms.bias + inertia * swing.drift * swing.by;
}

}  // namespace

double Motor::damping(double link_speed) const {
  return viscous + friction / std::sqrt(square(link_speed) + square(creep_speed));
}

double Motor::shaft_torque(double link_torque, double link_speed, double link_acceleration) const {
  const double load = link_torque - inertia_at_link() * link_acceleration;
  const double through_gears = load * link_speed >= 0 ? load / efficiency : load * efficiency;
  return through_gears / ratio + inertia * ratio * link_acceleration;
}

Dynamics::Dynamics(const Mechanism& mechanism, const Loads& loads) : loads_(loads) {
  const std::array lengths{mechanism.l1, mechanism.l2, mechanism.sizes.l3, mechanism.sizes.l4};
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    const LinkMass& given = loads.links[i];
    const double mass = given.mass.value_or(loads.mass_per_length * lengths[i]);
    bodies_[i] = {mass, given.inertia.value_or(mass * square(lengths[i]) / 12),
                  given.centre ? *given.centre / lengths[i] : 0.5};
  }
}

Dynamics::Terms Dynamics::terms(const Pose& pose, Joints speed) const {
  // The loop r1 + r2 = frame + r4 + r3 is differentiated, then projected on r3 and on r2. Only links 2 and 3
  // in line make this singular: the crank's own singular poses do not.
  const auto& [r1, r2, r3, r4] = pose;
  const double per_area = 1 / cross(r2, r3);
  Swing link2{per_area * Joints{-cross(r1, r3), cross(r4, r3)}};
  Swing link3{per_area * Joints{-cross(r1, r2), cross(r4, r2)}};
  for (Swing* link : {&link2, &link3})
    link->speed = link->by.crank * speed.crank + link->by.servo * speed.servo;
  const Xy inward = square(speed.crank) * r1 + square(link2.speed) * r2 - square(speed.servo) * r4 -
                    square(link3.speed) * r3;
  link2.drift = per_area * dot(inward, r3);
  link3.drift = per_area * dot(inward, r2);

  const PointMotion b{left_of(r1), {}, -square(speed.crank) * r1};
  const PointMotion d{{}, left_of(r4), -square(speed.servo) * r4};
  const PointMotion tool = link2.carry(b, r2);
  const auto& [crank, coupler2, coupler3, arm] = bodies_;
  const Joints resistance = damping(speed);
  Terms terms{
      {crank.inertia + crank.mass * square(crank.centre) * dot(r1, r1) + loads_.crank_motor.inertia_at_link(),
       0, arm.inertia + arm.mass * square(arm.centre) * dot(r4, r4) + loads_.servo_motor.inertia_at_link()},
      {loads_.gravity * crank.mass * crank.centre * r1.x + resistance.crank * speed.crank,
       loads_.gravity * arm.mass * arm.centre * r4.x + resistance.servo * speed.servo}};
  add_mass(terms, coupler2.mass, link2.carry(b, coupler2.centre * r2), loads_.gravity);
  add_mass(terms, coupler3.mass, link3.carry(d, coupler3.centre * r3), loads_.gravity);
  add_mass(terms, loads_.payload, tool, loads_.gravity);
  add_inertia(terms, coupler2.inertia, link2);
  add_inertia(terms, coupler3.inertia, link3);

  const Xy velocity = speed.crank * tool.by_crank + speed.servo * tool.by_servo;
  const Xy drag = loads_.drag == 0 ? Xy{} : loads_.drag / (length_of(velocity) + 1e-12) * velocity;
  terms.bias = terms.bias + tool.torque_to_exert(drag - loads_.force);
  return terms;
}

Dynamics Dynamics::as_modelled(double mass_factor) const {
  Dynamics model = *this;
  for (Body& body : model.bodies_) body = {mass_factor * body.mass, mass_factor * body.inertia, body.centre};
  model.loads_.payload *= mass_factor;
  for (Motor* motor : {&model.loads_.crank_motor, &model.loads_.servo_motor}) {
    motor->inertia *= mass_factor;
    motor->friction = motor->viscous = 0;
  }
  return model;
}

}  // namespace heavyspot::linkage
