#pragma once

#include <optional>
#include <vector>

#include "balance/advice/check_run.h"
#include "balance/estimate.h"
#include "balance/place/place_plane.h"
#include "balance/prediction.h"
#include "balance/verdict/verdict.h"

namespace heavyspot {

/// What one plane should carry beyond as found.
struct Correction {
  Phasor ideal;  ///< kg at the plane's radius
  double radius95 = 0;
  bool is_dropped = false;
  Placement placement;
};

/// Two planes' weights as masses at the first one's radius.
struct StaticCouple {
  Phasor total;   ///< The static part, over both planes
  Phasor couple;  ///< In the first plane; the second takes its opposite
};

struct Result {
  Sensitivity machine;
  Findings findings;
  std::vector<Correction> corrections;  ///< One a plane
  std::vector<Prediction> predicted;    ///< One a row of `machine`, for the weights as placed
  double reduction = 0;                 ///< The share by which the objective's measure falls from as found
  std::optional<StaticCouple> static_couple;
  std::optional<CheckRun> check_run;
  std::vector<Criterion> verdict;
  Warnings warnings;  ///< All of them, the job's and the machine's included
};

}  // namespace heavyspot
