#pragma once

#include <vector>

#include "core/matrix.h"
#include "signal/tracking/pace.h"

namespace heavyspot::run_up {

/// An instant at which the model is solved. There d/dt of an envelope Z is taken as
/// now Z_k − last Z_{k−1} + before Z_{k−2}. All three are zero where the motion is steady.
struct Step {
  double speed = 0;
  double acceleration = 0;
  double now = 0;
  double last = 0;
  double before = 0;
  bool is_lead_in = false;  ///< Before the record starts
};

struct Timeline {
  std::vector<Step> steps;
  std::vector<Window> windows;  ///< Over steps
};

/// A steady step and a window for each speed.
[[nodiscard]] Timeline steady_timeline(const std::vector<double>& speeds);

/// Steps of `step` τ, and what `windows` over two-turn Hann vectors come to on those steps.
[[nodiscard]] Timeline sweep_timeline(const Pace& pace, const std::vector<Window>& windows, double step);

}  // namespace heavyspot::run_up
