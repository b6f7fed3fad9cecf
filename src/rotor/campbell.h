#pragma once

#include <vector>

#include "core/progress.h"
#include "rotor/modes.h"

namespace heavyspot {

struct ModeAtSpeed {
  double speed = 0;
  Mode mode;
};

/// One mode followed by its shape over consecutive speeds. It starts late if it comes down from among the
/// higher modes, and ends early if it becomes overdamped.
using Branch = std::vector<ModeAtSpeed>;

struct Campbell {
  std::vector<double> speeds;
  int most_modes = 0;  ///< At any one speed
  std::vector<Branch> branches;
  Warnings warnings;
};

/// The lowest `count` modes at the first of the rising `speeds`, and up to as many more that come down among
/// them.
[[nodiscard]] Campbell campbell_diagram(const RotorModel& model, const std::vector<double>& speeds, int count,
                                        const Progress& progress = {});

struct CriticalSpeed : ModeAtSpeed {
  std::size_t branch = 0;
};

/// Where a branch's frequency is `order` times the speed, by rising speed. Each is refined on the model, so
/// it does not depend on the diagram's steps.
[[nodiscard]] std::vector<CriticalSpeed> critical_speeds(const RotorModel& model, const Campbell& diagram,
                                                         double order = 1);

}  // namespace heavyspot
