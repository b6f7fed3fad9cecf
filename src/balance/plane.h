#pragma once

#include <optional>
#include <string>

#include "core/units.h"

namespace heavyspot {

/// A place on the rotor where weights can be fitted.
struct Plane {
  std::string name;
  std::optional<Length> radius;    ///< Every weight of this plane is counted as a mass at this radius
  std::optional<Length> position;  ///< Along the shaft
};

}  // namespace heavyspot
