#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "balance/job.h"
#include "balance/prediction.h"

namespace heavyspot {

namespace code {
inline constexpr Code convention_mirrored{"convention-mirrored"};
inline constexpr Code weight_misplaced{"weight-misplaced"};
inline constexpr Code check_run_missed{"check-run-missed"};
}  // namespace code

/// A run set against what the runs before it predicted.
struct CheckRun {
  struct Comparison {
    Row row;
    Phasor measured;  ///< Without runout
    Prediction predicted;
  };

  std::string name;
  std::vector<Comparison> readings;
  double miss = 0;  ///< As a share of the predicted change from as found
  bool agrees = true;
  Warnings warnings;
};

using Estimator = std::function<Sensitivity(const Job&)>;

/// Compares the last run with its prediction, if the earlier runs make one. Throws CannotAnswer if it, or one
/// shortly before it, misses in a way that a slip explains: a fit to all the runs would blend in that slip.
[[nodiscard]] std::optional<CheckRun> check_last_runs(const Job& job, const Estimator& estimate);

}  // namespace heavyspot
