#pragma once

#include <string>
#include <vector>

#include "core/conventions.h"

namespace heavyspot::amplitude_only {

/// The weights that would cancel one run's reading lie on a circle about the weight that it carried.
struct Circle {
  std::string run;
  Phasor centre;
  double radius = 0;
};

struct Findings {
  double misfit = 0;            ///< The rms of measured less fitted amplitudes, as a share of the amplitudes
  std::vector<Circle> circles;  ///< For a job of one plane, from its first sensor that counts
};

}  // namespace heavyspot::amplitude_only
