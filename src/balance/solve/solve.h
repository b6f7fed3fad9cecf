#pragma once

#include <vector>

#include "balance/job.h"
#include "balance/solve/independence.h"

namespace heavyspot {

struct Solution {
  ComplexVector weights;  ///< One a plane, beyond as found
  std::vector<DependentPlane> dropped;
  Warnings warnings;
};

/// The weights that best meet the job's objective on `machine`.
[[nodiscard]] Solution solve(const Job& job, const Sensitivity& machine);

}  // namespace heavyspot
