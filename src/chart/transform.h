#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/matrix.h"

namespace heavyspot::chart {

/// A change of axis that straightens the curves: |x − origin| to a power, where power 0 is the logarithm and
/// power 1 leaves x as it is. All of the chart lies on one side of the origin.
struct Transform {
  double power = 1;
  double origin = 0;

  [[nodiscard]] Vector operator()(const Vector& values) const;
  /// For a chart above the origin. NaN where no value has this image.
  [[nodiscard]] Vector undo(const Vector& images) const;
  /// Σ ln |slope| over `values`, but for a constant factor in the slope.
  [[nodiscard]] double log_stretch(const Vector& values) const;
  /// "ln(speed − 2)"
  [[nodiscard]] std::string words(const std::string& name) const;

  friend bool operator==(const Transform&, const Transform&) = default;
};

/// The transforms worth trying on an input, the plain one first. `first_step` is how far it usually is from a
/// curve's first point to its second; only along the curves are there points enough to show a cusp.
[[nodiscard]] std::vector<Transform> input_transforms(const Vector& values, std::optional<double> first_step);
[[nodiscard]] std::vector<Transform> output_transforms(const Vector& values);

}  // namespace heavyspot::chart
