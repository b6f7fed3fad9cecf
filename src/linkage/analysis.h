#pragma once

#include <array>
#include <vector>

#include "linkage/cam.h"

namespace heavyspot {

namespace code {
inline constexpr Code poor_transmission{"poor-transmission"};
inline constexpr Code dead_pose_off_path{"dead-pose-off-path"};
inline constexpr Code uneven_tool_speed{"uneven-tool-speed"};
}  // namespace code

namespace linkage {

struct AnalysisOptions {
  std::size_t cam_steps = 360;
  double length_tolerance = 50e-6;  ///< ± on each of the five lengths
  double speed_variation = 0.02;    ///< Of the crank, peak to peak over the mean, that a flywheel may allow
};

struct MotorDuty {
  Spread link_torque;  ///< At the link, with the motor's own inertia
  Spread torque;       ///< This and the rest are at the motor's shaft
  Spread speed;
  Spread power;
};

/// Everywhere that the tool can be put, on any branch: two lobes mirrored in the frame, which may join.
struct Workspace {
  std::array<std::vector<Xy>, 2> lobes;
  double area = 0;
};

/// The tool's largest error with both motors exactly on the cam.
struct LengthSensitivity {
  std::array<double, 5> per_length{};  ///< For a unit error in each length
  double worst_case = 0;               ///< With every length at the end of its tolerance
  double root_sum_square = 0;
};

/// Where links 1 and 2 lie in line, so that the crank has no hold on the tool.
struct SingularPose {
  Xy tool;
  double crank_angle = 0;
};

struct Analysis {
  Task task;
  AnalysisOptions options;
  Cycle cycle;
  Dynamics dynamics;
  Spread servo_angle;
  Spread servo_speed;
  Spread servo_acceleration;
  Spread tool_speed;
  Spread transmission_at_c;
  Spread transmission_at_d;
  SingularPose stretched;
  SingularPose folded;
  Workspace workspace;
  Bounds envelope;  ///< Of all five joints
  LengthSensitivity sensitivity;
  MotorDuty crank_motor;
  MotorDuty servo_motor;
  double flywheel = 0;  ///< The inertia at the crank motor's shaft that holds `speed_variation`
  CamTable cam;
  Warnings warnings;

  [[nodiscard]] double tool_speed_at(const Instant& now) const {
    return task.crank_speed * length_of(now.tool.first);
  }
  [[nodiscard]] Joints torque(const Instant& now) const {
    return dynamics.terms(now.pose, now.joints.first).torque(now.joints.second);
  }
};

[[nodiscard]] Analysis analyse(const Task& task, const Sizes& sizes, const AnalysisOptions& options = {});

}  // namespace linkage
}  // namespace heavyspot
