#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "linkage/crank.h"
#include "linkage/dynamics.h"

namespace heavyspot::linkage {

/// What a linkage must do, whatever its sizes.
struct Task {
  FittedPath outline;
  double crank_speed = 0;  ///< More than zero: the branch gives it its sign
  std::optional<Branch> branch;
  Loads loads;
  std::string title;
};

/// The linkage at one crank angle.
struct Instant {
  Jet<Xy> tool;        ///< Derivatives by the crank angle
  Jet<double> cam;     ///< The servo's angle, likewise
  Jet<Joints> joints;  ///< Derivatives by time
  Pose pose;
};

/// A quantity over one turn.
struct Spread {
  Interval range;
  double mean = 0;
  double rms = 0;
  double least_at = 0;  ///< Crank angle
};

/// A linkage that can trace its path, and its motion as a function of the crank angle.
class Cycle {
 public:
  /// Throws CannotAnswer, with where and what to change, if the path cannot be traced.
  Cycle(const Task& task, const Sizes& sizes);

  [[nodiscard]] const Mechanism& mechanism() const { return mechanism_; }
  [[nodiscard]] const CrankReach& reach() const { return reach_; }
  /// The branch in use, then the other.
  [[nodiscard]] const std::array<CrankTrace, 2>& branches() const { return branches_; }
  /// Negative if the crank turns clockwise.
  [[nodiscard]] double speed() const { return speed_; }
  [[nodiscard]] double period() const;

  /// The servo's angle never wraps. It only rocks: a path round its pivot would pass through a dead pose.
  [[nodiscard]] Instant at(double crank_angle) const;
  /// The crank stands at 0 at time 0.
  [[nodiscard]] Instant at_time(double time) const { return at(speed_ * time); }
  /// The extremes are sought between the nodes too.
  [[nodiscard]] Spread spread(const std::function<double(const Instant&)>& quantity) const;

 private:
  [[nodiscard]] Instant instant(double crank_angle, Xy crank_arm, const Jet<Xy>& tool,
                                double servo_near) const;
  void require_servo_reach(const ClosedPath& path) const;
  void require_no_dead_pose();

  CrankReach reach_;
  std::array<CrankTrace, 2> branches_;
  Mechanism mechanism_;
  double speed_;
  std::vector<Instant> nodes_;
};

}  // namespace heavyspot::linkage
