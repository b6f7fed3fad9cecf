#pragma once

#include <optional>

#include "balance/plane.h"

namespace heavyspot {

/// A place that can take more, and how much.
struct Slot {
  double angle = 0;
  std::optional<int> hole;
  int pieces = 1;
  double mass = unlimited;

  [[nodiscard]] Piece holding(double piece_mass) const {
    return {.mass = piece_mass, .angle = angle, .hole = hole};
  }
};

}  // namespace heavyspot
