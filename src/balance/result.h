#pragma once

#include <vector>

#include "balance/sensitivity.h"

namespace heavyspot {

/// What one plane should carry beyond as found.
struct Correction {
  Phasor ideal;  ///< kg at the plane's radius
  bool is_dropped = false;
};

/// A row's residual under some weights.
struct Prediction {
  Phasor value;
  double radius95 = 0;
};

struct Result {
  Sensitivity machine;
  std::vector<Correction> corrections;  ///< One a plane
  std::vector<Prediction> predicted;    ///< One a row of `machine`
  Warnings warnings;                    ///< All of them, the job's and the machine's included
};

}  // namespace heavyspot
