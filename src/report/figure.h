#pragma once

#include <optional>
#include <string>
#include <vector>

namespace heavyspot {

/// In data units. On a polar panel x is the angle in degrees and y the radius.
struct Point {
  double x = 0;
  double y = 0;
};

struct Series {
  enum class Style {
    line,    ///< Broken wherever a point is NaN
    dashed,  ///< Likewise
    dots,
    rings,    ///< Open dots
    arrows,   ///< From each point to the next
    outline,  ///< A closed, shaded shape
  };
  static constexpr int grey = -1;

  std::string label;  ///< For the legend; left out of it if empty
  std::vector<Point> points;
  Style style = Style::line;
  int colour = 0;  ///< Index into the palette, which repeats, or `grey`
};

/// Words beside a point. The renderer moves them to keep them apart.
struct Mark {
  Point at;
  std::string text;
  int colour = Series::grey;
};

struct Axis {
  std::string label;
  std::optional<double> least;  ///< From the data if absent
  std::optional<double> most;
  bool logarithmic = false;
  std::optional<double> tick_step;  ///< Such as 90 for a phase
};

struct Panel {
  enum class Kind {
    cartesian,
    to_scale,  ///< Cartesian with equal scales on both axes
    polar,     ///< 0° at the top; `y` is the radial axis, and `x.label` says what the angles are
  };

  Kind kind = Kind::cartesian;
  std::string title;
  Axis x;
  Axis y;
  bool clockwise = false;  ///< The way angles grow on a polar panel
  std::vector<Series> series;
  std::vector<Mark> marks;
};

/// A picture as data: panels that fill a grid row by row.
struct Figure {
  std::string title;
  int columns = 1;
  std::vector<Panel> panels;
};

}  // namespace heavyspot
