#pragma once

#include "core/units.h"

namespace heavyspot {

struct Sensitivity;

/// Errors that a model cannot tell from unbalance, and so no residual shows. Each is a standard deviation.
struct CalibrationErrors {
  double gain = 0.02;                ///< Of each sensor, as a share
  double sensor_angle = radians(2);  ///< Of each sensor's direction
  double phase = radians(1);         ///< Of the key-phase's angle, and of delays that all channels share
  double mass = 0.02;                ///< Of the model's masses and the planes' radii, as a share

  /// Of the size of the weights, as a share, and of their angle, when `sensors` carry the answer equally.
  [[nodiscard]] double of_size(std::size_t sensors) const;
  [[nodiscard]] double of_angle(std::size_t sensors) const;
};

/// Adds the two shared errors that scale and turn all weights together.
void add_calibration_errors(const CalibrationErrors& errors, std::size_t sensors, Sensitivity& machine);

}  // namespace heavyspot
