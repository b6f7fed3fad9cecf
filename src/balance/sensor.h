#pragma once

#include <optional>
#include <string>

#include "core/conventions.h"

namespace heavyspot {

enum class Target;

struct Sensor {
  std::string name;
  Scale scale;  ///< The terms in which the job gives and gets this sensor's amplitudes
  bool detector_is_stated = false;
  std::optional<Length> position;
  std::optional<double> direction;  ///< Of a positive reading: radians from +x, with rotation
  Phasor runout;                    ///< Slow-roll 1X, SI
  double importance = 1;
  bool runout_is_typed = false;
  std::optional<Target> target;  ///< What it follows, if not the usual for its kind
};

}  // namespace heavyspot
