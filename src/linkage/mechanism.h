#pragma once

#include <optional>

#include "linkage/plane.h"

// The chain is A-B-C-D-E. Link 1 (AB) is the crank, link 4 (ED) the servo arm, links 2 (BC) and 3 (DC) meet
// at the tool C, and link 5 (AE) is the frame. Angles run counter-clockwise from +x.
namespace heavyspot::linkage {

/// One value for each driven link.
struct Joints {
  double crank = 0;
  double servo = 0;

  friend Joints operator+(Joints a, Joints b) { return {a.crank + b.crank, a.servo + b.servo}; }
  friend Joints operator-(Joints a, Joints b) { return {a.crank - b.crank, a.servo - b.servo}; }
  friend Joints operator*(double factor, Joints a) { return {factor * a.crank, factor * a.servo}; }
  /// The larger size for each link.
  [[nodiscard]] Joints at_least(Joints other) const {
    return {std::max(std::abs(crank), std::abs(other.crank)),
            std::max(std::abs(servo), std::abs(other.servo))};
  }
  [[nodiscard]] double largest() const { return std::max(std::abs(crank), std::abs(servo)); }
};

/// What a designer chooses. The path then fixes links 1 and 2.
struct Sizes {
  double l3 = 0;
  double l4 = 0;
  double l5 = 0;
  Xy crank_pivot;
  double frame_angle = 0;
  int elbow = -1;  ///< The side of D, as in Dyad

  [[nodiscard]] Xy servo_pivot() const { return crank_pivot + l5 * towards(frame_angle); }
  [[nodiscard]] Dyad servo_dyad() const { return {l4, l3, elbow}; }
};

/// The four moving links as vectors: AB, BC, DC and ED.
struct Pose {
  Xy r1;
  Xy r2;
  Xy r3;
  Xy r4;
};

struct Mechanism {
  Mechanism(const Sizes& chosen, double crank, double coupler)
      : sizes(chosen), l1(crank), l2(coupler), a(chosen.crank_pivot), e(chosen.servo_pivot()) {}

  Sizes sizes;
  double l1;
  double l2;
  Xy a;
  Xy e;
  int assembly = 1;  ///< +1 if C lies left of the ray from B to D

  /// Forward kinematics. Nothing if links 2 and 3 cannot meet.
  [[nodiscard]] std::optional<Pose> assemble(Joints angles) const {
    const Xy r1 = l1 * towards(angles.crank);
    const Xy r4 = sizes.l4 * towards(angles.servo);
    const Xy span = (e + r4) - (a + r1);
    const Dyad couplers{l2, sizes.l3, assembly};
    if (!(couplers.room(dot(span, span)) > 0)) return std::nullopt;
    const Xy r2 = couplers.follow({}, {span}).arm;
    return Pose{r1, r2, r2 - span, r4};
  }
  [[nodiscard]] Pose pose_with(Xy crank_arm, Xy tool, Xy servo_arm) const {
    return {crank_arm, tool - a - crank_arm, tool - e - servo_arm, servo_arm};
  }
  [[nodiscard]] Xy tool(const Pose& pose) const { return a + pose.r1 + pose.r2; }

  /// How far links 2 and 3 stay from falling in line, wherever both motors stand: the least slack in the
  /// three double-crank inequalities. If it is negative, a servo that strays from its cam can jam the chain.
  [[nodiscard]] double full_turn_margin() const {
    const double swing = l1 + sizes.l4;
    return std::min(l2 + sizes.l3 - sizes.l5 - swing, sizes.l5 - swing - std::abs(l2 - sizes.l3));
  }
};

/// The acute angle between the lines of two links: 0 at a dead pose.
[[nodiscard]] inline double transmission_angle(Xy link, Xy other) {
  return std::atan2(std::abs(cross(link, other)), std::abs(dot(link, other)));
}

}  // namespace heavyspot::linkage
