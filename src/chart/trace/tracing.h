#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "chart/points.h"

namespace heavyspot::chart {

/// From the picture's top left corner, in pixels: the first pixel's centre is (0.5, 0.5).
using Pixel = Eigen::Vector2d;

/// How dark each pixel is, a row at a time from the top.
struct Picture {
  Index width = 0;
  Index height = 0;
  std::vector<std::uint8_t> darkness;
};

/// Two known values on a line that runs along the axis. The lines of the two axes give the skew.
struct MarkedAxis {
  std::string name;
  bool is_logarithmic = false;
  std::array<Pixel, 2> marks;
  std::array<double, 2> values{};
};

struct ClickedCurve {
  double parameter = 0;
  std::vector<Pixel> clicks;
  bool follows_line = true;  ///< From click to click; if not, the clicks are the points
};

/// All that somebody did to read a picture, so that it can be done again.
struct Tracing {
  MarkedAxis x;
  MarkedAxis y;
  std::string parameter_name;  ///< Empty for a single curve
  std::vector<ClickedCurve> curves;
};

struct Traced {
  Points points;
  std::vector<std::vector<Pixel>> curves;  ///< Where each curve's points lie in the picture
  std::vector<Pixel> frame;  ///< The corners of the box through the marks, to check the skew by eye
  double skew = 0;           ///< Of the x axis, anticlockwise
};

[[nodiscard]] Traced trace(const Tracing& tracing, const Picture& picture);

}  // namespace heavyspot::chart
