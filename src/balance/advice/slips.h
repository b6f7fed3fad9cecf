#pragma once

#include <string>
#include <vector>

#include "balance/job.h"

namespace heavyspot {

/// A common mistake in fitting or listing weights, and what the rotor would then have carried.
struct Slip {
  std::string description;
  ComplexVector weights;
};

/// For a run that lists `listed`, after one that listed `previous`.
[[nodiscard]] std::vector<Slip> likely_slips(const std::vector<Plane>& planes, const ComplexVector& listed,
                                             const ComplexVector& previous);

}  // namespace heavyspot
