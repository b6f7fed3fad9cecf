#pragma once

#include <cairo.h>

#include <string>
#include <vector>

#include "report/figure.h"

namespace heavyspot {

struct Box {
  double left = 0;
  double top = 0;
  double width = 0;
  double height = 0;

  [[nodiscard]] double right() const { return left + width; }
  [[nodiscard]] double bottom() const { return top + height; }
  [[nodiscard]] Point centre() const { return {left + width / 2, top + height / 2}; }
  [[nodiscard]] bool overlaps(const Box& other) const {
    return left < other.right() && other.left < right() && top < other.bottom() && other.top < bottom();
  }
};

struct Colour {
  double red, green, blue;
};
inline constexpr Colour ink{0.13, 0.15, 0.18};
inline constexpr Colour faint_ink{0.42, 0.45, 0.49};
inline constexpr Colour grid_ink{0.87, 0.88, 0.90};
[[nodiscard]] Colour palette_colour(int index);

struct TextStyle {
  double size = 10;
  Colour colour = ink;
  Point anchor{0.5, 0.5};  ///< The spot in the text's box that is put at the point: (0, 0) is top left
  bool bold = false;
  bool upwards = false;
  double most_width = 0;  ///< Longer text ends in an ellipsis; 0 for no limit
  bool wraps = false;     ///< Longer text goes on to further lines instead
  bool fixed_pitch = false;
};

/// The few marks that figures are made of, in points from the top left of a Cairo surface.
class Canvas {
 public:
  explicit Canvas(cairo_t* cairo) : cairo_(cairo) {}

  void text(const std::string& words, Point at, const TextStyle& style);
  /// The width and height that `text` would take.
  [[nodiscard]] Point measure(const std::string& words, const TextStyle& style);
  void line(const std::vector<Point>& points, Colour colour, double width = 0.7);
  void circle(Point centre, double radius, Colour colour, double width = 0.7);
  /// Draws points in a series' style, cut off outside `clip`.
  void series(const std::vector<Point>& points, Series::Style style, Colour colour, const Box& clip,
              double width = 1.4);

  /// Whether any text so far had a letter that no installed font can draw.
  [[nodiscard]] bool lacks_letters() const { return lacks_letters_; }

 private:
  void trace(const std::vector<Point>& points);
  void arrow(Point from, Point to);
  void use(Colour colour, double width, double opacity = 1);

  cairo_t* cairo_;
  bool lacks_letters_ = false;
};

}  // namespace heavyspot
