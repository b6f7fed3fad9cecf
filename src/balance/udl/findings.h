#pragma once

#include <complex>
#include <vector>

#include "balance/one_run/findings.h"
#include "signal/spectrum.h"

namespace heavyspot::udl {

/// A few turns of a signal.
struct Trace {
  double step_s = 0;
  std::vector<double> values;
};

/// One sensor before and after the band-pass, in the numbers of its channel.
struct FilterView {
  std::size_t sensor = 0;
  Trace raw;
  Trace filtered;
  Spectrum raw_spectrum;
  Spectrum filtered_spectrum;
};

/// A plane's unbalance force in newtons, as the network predicts it, and the sine through it.
struct ForceView {
  Trace predicted;
  Trace fitted;
};

struct Findings {
  one_run::Findings physics;
  std::size_t samples = 0;
  std::vector<double> losses;  ///< One an epoch
  double from_direct = 0;      ///< The distance from the direct solution, as a share of it
  FilterView filter;
  std::vector<ForceView> forces;
};

}  // namespace heavyspot::udl
