#pragma once

#include <functional>

#include "chart/trace/tracing.h"

namespace heavyspot::chart {

/// Distances in a chart's own frame: along its x axis and its y axis, in units of about a pixel.
using Spot = Eigen::Vector2d;

/// Darkness above the paper's, smoothed a little, on a grid of whole `Spot`s.
class Ink {
 public:
  /// The columns of `axes` are the steps, in the picture, of one unit along x and along y.
  Ink(const Picture& picture, const Eigen::Matrix2d& axes);

  [[nodiscard]] Spot spot_of(const Pixel& pixel) const;
  [[nodiscard]] Pixel pixel_of(const Spot& spot) const { return axes_ * (spot + corner_); }

  /// Indexed by x, then y.
  [[nodiscard]] const Eigen::MatrixXf& grid() const { return grid_; }
  /// Interpolated, and 0 outside the picture.
  [[nodiscard]] double at(const Spot& spot) const;

 private:
  Eigen::Matrix2d axes_;
  Spot corner_;
  Eigen::MatrixXf grid_;
};

/// A cut across a line.
struct Stroke {
  double offset = 0;  ///< Of its middle
  double width = 0;   ///< At half its darkness
  double darkness = 0;
};

/// The darkest line within `reach` of offset 0, in a profile of darkness against offset.
[[nodiscard]] Stroke stroke_in(const std::function<double(double offset)>& profile, double reach);

}  // namespace heavyspot::chart
