#pragma once

#include <optional>
#include <vector>

#include "core/units.h"

namespace heavyspot {

/// A mode from a modal test. With no shape, it takes that of the model's mode of the same rank.
struct TypedMode {
  Speed speed;
  double damping_ratio = 0;
  std::vector<double> at_sensors;  ///< Scaled to unit modal mass
  std::vector<double> at_planes;
};

/// For the methods that work mode by mode.
struct ModeOptions {
  bool from_bode = true;  ///< Frequency and damping are read from the sweep where it shows them
  std::optional<std::size_t> count;
  std::optional<bool> keeps_rigid_balance;  ///< N + 2 planes rather than N; by default, if there are enough
  std::vector<TypedMode> typed;
};

}  // namespace heavyspot
