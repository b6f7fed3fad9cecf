#pragma once

#include "balance/sweep/sweep_vectors.h"

namespace heavyspot {

struct SweptMode {
  double speed = 0;  ///< The critical speed, rad/s
  double damping_ratio = 0;
};

/// The resonances of one leg, by rising speed, with no model of the rotor. A fast sweep delays, lowers and
/// widens a peak and leaves beats behind it, so each is fitted as an oscillator driven through the measured
/// speeds.
[[nodiscard]] std::vector<SweptMode> find_swept_modes(const SweepVectors& leg);

}  // namespace heavyspot
