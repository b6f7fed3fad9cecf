#pragma once

#include <optional>
#include <span>
#include <vector>

#include "linkage/cycle.h"

// One run of a simulated linkage under feedback. It starts exactly on the cam, at the right speed.
namespace heavyspot::linkage {

/// torque = feed + kp e + kd exp(growth t) e'
struct Feedback {
  double kp = 0;
  double kd = 0;
  double growth = 0;

  [[nodiscard]] double kd_at(double time) const { return growth == 0 ? kd : kd * std::exp(growth * time); }
};

struct Plant {
  const Cycle& cycle;
  Dynamics dynamics;
  double disturbance = 0;   ///< The paper's (sin t, 1 - exp(-t)) is scaled by this torque
  bool servo_only = false;  ///< The crank keeps its speed whatever the load, and takes no command

  [[nodiscard]] Joints disturbance_at(double time) const {
    return disturbance == 0 ? Joints{} : disturbance * Joints{std::sin(time), 1 - std::exp(-time)};
  }
  /// The least and most inertia that the feedback works against.
  [[nodiscard]] Interval inertia_at(const Instant& now) const {
    const Inertia inertia = dynamics.terms(now.pose, {}).inertia;
    return servo_only ? Interval{inertia.servo, inertia.servo} : inertia.eigenvalues();
  }
  [[nodiscard]] Interval inertia() const;
};

/// The times at which a trial is worked out, and where the linkage should be then.
struct Schedule {
  std::vector<double> times;
  std::vector<Jet<Joints>> wanted;
  std::vector<Xy> tool;
  std::size_t scored = 0;  ///< How many fall within one turn

  void add(const Cycle& cycle, double time);
};

/// One entry for each time of the schedule, or fewer if the chain reached a dead pose.
struct TrialRun {
  std::vector<Joints> errors;  ///< Wanted less actual
  std::vector<Joints> measured_errors;
  std::vector<Joints> torques;
  std::vector<double> tool_errors;
};

inline constexpr std::size_t most_trial_steps = 1'000'000;

/// Steps that start well within the fastest transient and grow smoothly.
[[nodiscard]] Schedule graded_schedule(const Plant& plant, const Feedback& feedback);
/// Feedback in continuous time, as in the paper. `feed` has a torque for each time.
[[nodiscard]] TrialRun run_continuous(const Plant& plant, const Feedback& feedback, const Schedule& schedule,
                                      std::span<const Joints> feed);

/// A little over a turn, so that a filter's end effects fall outside what is scored.
[[nodiscard]] Schedule sampled_schedule(const Cycle& cycle, double rate);
/// A controller that holds its torque between samples, and differences its angles for speed.
[[nodiscard]] TrialRun run_sampled(const Plant& plant, const Feedback& feedback, const Schedule& schedule,
                                   std::span<const Joints> feed, double encoder_step);

/// The lowest sample rate at which the loop is stable in every pose.
[[nodiscard]] double least_stable_rate(const Plant& plant, const Feedback& feedback);

}  // namespace heavyspot::linkage
