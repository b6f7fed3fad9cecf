#pragma once

#include <fmt/core.h>

#include <string>

#include "core/text.h"
#include "linkage/plane.h"

namespace heavyspot::linkage {

/// "540.0 mm"
[[nodiscard]] inline std::string in_mm(double length, int digits = 4) {
  return significant(length * 1e3, digits) + " mm";
}

/// "(353.6, 453.6) mm"
[[nodiscard]] inline std::string in_mm(Xy point) {
  const auto tenths = [](double length) { return std::round(length * 1e4) / 10 + 0.0; };
  return fmt::format("({:.1f}, {:.1f}) mm", tenths(point.x), tenths(point.y));
}

}  // namespace heavyspot::linkage
