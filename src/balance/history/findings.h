#pragma once

#include <string>
#include <vector>

namespace heavyspot::history {

struct Findings {
  /// How a past job would have gone, had it been balanced from the others.
  struct HeldOut {
    std::string name;
    double reduction = 0;
  };

  std::vector<HeldOut> jobs;
  double expected = 0;  ///< The median of their reductions
  double least = 0;
  double penalty = 0;
  double strangeness = 0;  ///< Of this machine's readings, over that of the strangest past job's
};

}  // namespace heavyspot::history
