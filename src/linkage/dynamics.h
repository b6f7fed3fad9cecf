#pragma once

#include <array>
#include <optional>

#include "linkage/mechanism.h"

namespace heavyspot::linkage {

/// What is left out is that of a slender, even bar.
struct LinkMass {
  std::optional<double> mass;
  std::optional<double> inertia;  ///< About the centre of mass
  std::optional<double> centre;   ///< Along the link, from A, B, D and E for links 1 to 4
};

struct Motor {
  double ratio = 1;  ///< Turns of the motor for one of its link
  double inertia = 0;
  double efficiency = 1;
  double friction = 0;  ///< Coulomb torque at the link
  double viscous = 0;   ///< Torque at the link for each rad/s

  [[nodiscard]] double inertia_at_link() const { return inertia * ratio * ratio; }
  /// Friction over speed. Coulomb friction sets in smoothly, within about 0.01 rad/s.
  [[nodiscard]] double damping(double link_speed) const;
  /// At the motor's shaft, from the torque at the link that includes the motor's own inertia.
  [[nodiscard]] double shaft_torque(double link_torque, double link_speed, double link_acceleration) const;
};

struct Loads {
  double mass_per_length = 1.57;
  std::array<LinkMass, 4> links;
  double payload = 0;
  double gravity = 9.81;  ///< Along -y
  Xy force;               ///< On the tool
  double drag = 0;        ///< On the tool, against its motion
  Motor crank_motor;
  Motor servo_motor;
};

struct Inertia {
  double crank = 0;
  double shared = 0;
  double servo = 0;

  [[nodiscard]] Joints times(Joints acceleration) const {
    return {crank * acceleration.crank + shared * acceleration.servo,
            shared * acceleration.crank + servo * acceleration.servo};
  }
  /// The acceleration that `torque` gives. A constant-speed crank gives way to none.
  [[nodiscard]] Joints solve(Joints torque, bool holds_crank) const {
    if (holds_crank) return {0, torque.servo / servo};
    return 1 / (crank * servo - shared * shared) * Inertia{servo, -shared, crank}.times(torque);
  }
  [[nodiscard]] Interval eigenvalues() const {
    const double spread = std::hypot((crank - servo) / 2, shared);
    return {(crank + servo) / 2 - spread, (crank + servo) / 2 + spread};
  }
};

/// The closed chain's equation of motion in its two driven angles: inertia × q'' + bias = torque.
class Dynamics {
 public:
  Dynamics(const Mechanism& mechanism, const Loads& loads);

  struct Terms {
    Inertia inertia;
    Joints bias;  ///< Centrifugal and Coriolis terms, gravity, the force on the tool, and friction

    [[nodiscard]] Joints torque(Joints acceleration) const { return inertia.times(acceleration) + bias; }
  };
  [[nodiscard]] Terms terms(const Pose& pose, Joints speed) const;

  [[nodiscard]] double link_mass() const {
    return bodies_[0].mass + bodies_[1].mass + bodies_[2].mass + bodies_[3].mass;
  }
  /// What a controller might believe: every mass and inertia times `mass_factor`, and no friction.
  [[nodiscard]] Dynamics as_modelled(double mass_factor) const;
  [[nodiscard]] Joints damping(Joints speed) const {
    return {loads_.crank_motor.damping(speed.crank), loads_.servo_motor.damping(speed.servo)};
  }

 private:
  struct Body {
    double mass = 0;
    double inertia = 0;
    double centre = 0;  ///< As a share of the length
  };

  Loads loads_;
  std::array<Body, 4> bodies_;
};

}  // namespace heavyspot::linkage
