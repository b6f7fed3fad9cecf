#pragma once

#include <optional>
#include <vector>

#include "core/progress.h"
#include "linkage/feed_forward.h"
#include "linkage/trial.h"

namespace heavyspot {

namespace code {
inline constexpr Code unstable_loop{"unstable-loop"};
inline constexpr Code error_grew{"error-grew"};
}  // namespace code

namespace linkage {

inline constexpr int most_trials = 200;
/// An error this many times the best so far has grown.
inline constexpr double notable_growth = 1.25;

/// What is absent takes the value that docs/linkage-learning.md gives.
struct LearningOptions {
  std::vector<Law> laws{Law::model_inverse};
  int trials = 6;
  std::optional<double> rate;  ///< Without one, the paper's laws run in continuous time
  std::optional<double> kp;
  std::optional<double> kd;
  double growth = 0.8;
  std::optional<bool> starts_from_model;
  std::optional<double> cutoff_hz;  ///< 0 for no filter
  bool servo_only = false;
  double encoder_step = 0;
  double mass_error = 0.2;  ///< Of the controller's model, as a share
  std::optional<double> disturbance;
  std::size_t table_steps = 720;
};

struct TrialRecord {
  Joints peak_error;
  double peak_tool_error = 0;
  Joints peak_torque;
  /// Thinned for plotting, at the series' `times`
  std::vector<Joints> errors;
  std::vector<Joints> torques;
};

/// A trial as a machine logs it: the measured angles, and the whole torque commanded at each link.
struct TrialLog {
  std::vector<double> times;
  std::vector<Joints> angles;
  std::vector<Joints> torques;
  bool has_crank_torque = false;
};

/// The trials of one law.
struct TrialSeries {
  Law law = Law::model_inverse;
  Feedback feedback;
  std::optional<double> rate;
  double least_stable_rate = 0;
  std::optional<double> cutoff_hz;
  bool starts_from_model = false;
  std::vector<double> times;
  std::vector<TrialRecord> trials;
  std::size_t best = 0;
  bool stopped = false;  ///< Early, as the error grew
  TrialLog first_log;    ///< Empty in continuous time
};

struct Learning {
  LearningOptions options;
  double disturbance = 0;
  std::vector<TrialSeries> series;
  Warnings warnings;
};

/// Throws CannotAnswer if a sampled loop would be unstable, or if the first trial leaves the path for good.
[[nodiscard]] Learning simulate_learning(const Cycle& cycle, const Loads& loads,
                                         const LearningOptions& options, const Progress& progress = {});

}  // namespace linkage
}  // namespace heavyspot
