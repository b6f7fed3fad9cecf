#pragma once

#include <vector>

#include "core/units.h"

namespace heavyspot::modal {

/// Weights that move one mode and leave the others alone.
struct WeightSet {
  Speed critical;
  /// For each plane, as a share of the heaviest. A negative one goes opposite the others.
  std::vector<double> masses;
};

struct Findings {
  std::vector<WeightSet> sets;
  bool keeps_rigid_balance = false;
  bool is_from_trials = false;
};

}  // namespace heavyspot::modal
