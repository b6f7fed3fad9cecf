#pragma once

#include <vector>

#include "linkage/learning.h"

// Learning on a real machine: logged trials in, the next feed-forward table out.
namespace heavyspot {

namespace code {
inline constexpr Code torque_unlike_model{"torque-unlike-model"};
}

namespace linkage {

struct LogScore {
  Joints peak_error;  ///< In servo-only mode, against the cam at the measured crank angle
  Joints rms_error;
  double turns = 0;
  double rate = 0;
  double cutoff_hz = 0;
};

/// At even steps of the crank angle, from 0 to a whole turn inclusive.
struct FeedTable {
  Law law = Law::model_inverse;
  bool servo_only = false;
  std::vector<LogScore> logs;
  std::vector<Joints> feed;
  std::vector<Joints> logged_torques;
  std::vector<Joints> errors;
  Warnings warnings;
};

/// What one log teaches. With no crank torque in it, only the servo learns. Throws CannotAnswer if the log
/// is short of a turn, or is plainly not of this linkage at this speed.
[[nodiscard]] FeedTable learn_from_log(const Cycle& cycle, const Loads& loads, const LearningOptions& options,
                                       const TrialLog& log);

/// The last of `lessons`, with every log's score. Throws CannotAnswer if its error has grown.
[[nodiscard]] FeedTable latest_unless_grown(std::vector<FeedTable> lessons);

}  // namespace linkage
}  // namespace heavyspot
