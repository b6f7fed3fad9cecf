#pragma once

#include <optional>
#include <vector>

#include "core/errors.h"

namespace heavyspot {

struct TimeBase {
  std::optional<double> rate_hz;
  /// Rising from 0, one a frame. Empty if the frames are evenly spaced.
  std::vector<double> times_s;
  Warnings warnings;
};

/// When frames were really taken. Stamps that are rounded, jittered or given in bursts stand for even
/// sampling; those that drift off a straight line are believed. Throws BadInput if time runs backwards.
[[nodiscard]] TimeBase time_base_of(std::vector<double> stamps_s);

}  // namespace heavyspot
