#pragma once

#include <fmt/core.h>

#include <cmath>
#include <string>

#include "core/units.h"

// The units in which a rotor's results are given.
namespace heavyspot {

/// To a nanometre, which hides the rounding in a sum of lengths.
[[nodiscard]] inline double millimetres(double metres) { return std::round(metres * 1e9) / 1e6; }
[[nodiscard]] inline double micrometres(double metres) { return metres * 1e6; }
/// Likewise, so that a speed comes back as it was typed.
[[nodiscard]] inline double speed_in_rpm(double speed) { return std::round(rpm({speed}) * 1e6) / 1e6; }
[[nodiscard]] inline double hertz(double frequency) { return frequency / two_pi; }

[[nodiscard]] inline std::string show_position(double metres) {
  return fmt::format("{:g} mm", millimetres(metres));
}
[[nodiscard]] inline std::string show_rpm(double speed) { return fmt::format("{:.0f} rpm", rpm({speed})); }

}  // namespace heavyspot
