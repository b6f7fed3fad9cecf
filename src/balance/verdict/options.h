#pragma once

#include <optional>
#include <string>
#include <vector>

#include "balance/solve/options.h"
#include "core/units.h"

namespace heavyspot {

struct ZoneRule {
  bool is_large = false;     ///< Above 300 kW
  bool is_flexible = false;  ///< The support
  int worst_accepted = 1;    ///< 0 is zone A
};

/// The rules that a job is judged by. Any number may be set.
struct VerdictOptions {
  std::optional<double> grade;  ///< m/s: G6.3 is 0.0063
  bool api = false;
  bool modal = false;
  std::vector<std::string> critical_conditions;  ///< For `modal`: those whose runs are near a critical speed
  std::optional<ZoneRule> zones;
  VibrationLimits vibration;
  std::vector<std::optional<Unbalance>> unbalance;  ///< One a plane, or none
};

}  // namespace heavyspot
