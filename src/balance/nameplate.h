#pragma once

#include <array>
#include <optional>

#include "core/units.h"

namespace heavyspot {

/// What tolerances and trial masses are worked out from.
struct Nameplate {
  std::optional<Mass> mass;    ///< Of the rotor
  std::optional<Speed> speed;  ///< The highest in service
  std::optional<Length> mass_centre;
  std::optional<std::array<Length, 2>> bearings;
};

}  // namespace heavyspot
