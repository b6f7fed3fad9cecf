#pragma once

#include <optional>
#include <string>

#include "core/conventions.h"

namespace heavyspot {

struct Sensor {
  std::string name;
  Scale scale;  ///< The terms in which the job gives and gets this sensor's amplitudes
  std::optional<Length> position;
  std::optional<double> direction;  ///< Radians from +x, with rotation
  Phasor runout;                    ///< Slow-roll 1X, SI
  double importance = 1;
};

}  // namespace heavyspot
