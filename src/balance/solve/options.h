#pragma once

#include <optional>
#include <string>
#include <vector>

namespace heavyspot {

enum class Objective { least_squares, min_max, robust, least_weight, worst_case };
inline const std::vector<std::string> objective_names{"least-squares", "min-max", "robust", "least-weight",
                                                      "worst-case"};

/// The most 1X that each sensor may read: SI, zero to peak. Empty if none has a limit.
using VibrationLimits = std::vector<std::optional<double>>;

struct SolveOptions {
  Objective objective = Objective::least_squares;
  std::vector<std::size_t> minimise;  ///< The sensors that the objective counts; every row if empty
  VibrationLimits limits;
  std::optional<double> independence;  ///< The share of a plane's effect that must be its own
  bool static_couple = false;          ///< Also word the answer as static and couple weights
};

}  // namespace heavyspot
