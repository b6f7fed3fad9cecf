#pragma once

#include <optional>
#include <string>
#include <vector>

#include "balance/result.h"

namespace heavyspot {

/// What was measured as found and in the last run, without runout.
struct BeforeAfter {
  struct Change {
    std::size_t sensor = 0;
    double before = 0;  ///< SI, zero to peak
    double after = 0;
  };

  std::string first_run;
  std::string last_run;
  bool are_peaks = false;  ///< Of two sweeps
  std::vector<Change> changes;
};

/// Compares the last run with the first of its condition, where that was as found and this is no trial.
[[nodiscard]] std::optional<BeforeAfter> before_and_after(const Job& job, const Result& result);

}  // namespace heavyspot
