#include "report/canvas.h"

#include <pango/pangocairo.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "core/text.h"
#include "core/units.h"

namespace heavyspot {
namespace {

using TextLayout = std::unique_ptr<PangoLayout, decltype(&g_object_unref)>;

/// Figures that follow a right-to-left name would be drawn as part of it, in reverse order. A left-to-right
/// mark before each separator ends the name, and one at the start sets the line's direction.
std::string with_names_ended(std::string words) {
  const auto leads_hebrew_to_nko = [](unsigned char byte) { return byte >= 0xD6 && byte <= 0xDF; };
  if (std::ranges::none_of(words, leads_hebrew_to_nko)) return words;
  for (const char* separator : {"  ", ": ", ", "})
    words = replace_all(std::move(words), separator, std::string("\u200E").append(separator));
  return "\u200E" + words;
}

TextLayout lay_out(cairo_t* cairo, const std::string& words, const TextStyle& style) {
  TextLayout layout(pango_cairo_create_layout(cairo), &g_object_unref);
  PangoFontDescription* font = pango_font_description_from_string(
      style.fixed_pitch ? "DejaVu Sans Mono, Monospace" : "DejaVu Sans, Sans");
  if (style.bold) pango_font_description_set_weight(font, PANGO_WEIGHT_BOLD);
  pango_font_description_set_absolute_size(font, style.size * PANGO_SCALE);
  pango_layout_set_font_description(layout.get(), font);
  pango_font_description_free(font);
  pango_layout_set_auto_dir(layout.get(),
                            0);  // A line that starts with a right-to-left name stays in its box.
  pango_context_set_round_glyph_positions(pango_layout_get_context(layout.get()), 0);
  if (style.most_width > 0) {
    pango_layout_set_width(layout.get(), static_cast<int>(style.most_width * PANGO_SCALE));
    pango_layout_set_ellipsize(layout.get(), style.wraps ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END);
    pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
  }
  const std::unique_ptr<char, decltype(&g_free)> valid(g_utf8_make_valid(with_names_ended(words).c_str(), -1),
                                                       &g_free);
  pango_layout_set_text(layout.get(), valid.get(), -1);
  return layout;
}

Point size_of(const TextLayout& layout) {
  int width = 0;
  int height = 0;
  pango_layout_get_size(layout.get(), &width, &height);
  return {pango_units_to_double(width), pango_units_to_double(height)};
}

bool is_finite(Point point) { return std::isfinite(point.x) && std::isfinite(point.y); }

}  // namespace

Colour palette_colour(int index) {
  // Okabe and Ito's colours, which colour-blind readers can tell apart.
  static constexpr std::array<Colour, 7> colours{{{0.00, 0.45, 0.70},
                                                  {0.84, 0.37, 0.00},
                                                  {0.00, 0.62, 0.45},
                                                  {0.80, 0.47, 0.65},
                                                  {0.90, 0.62, 0.00},
                                                  {0.34, 0.71, 0.91},
                                                  {0.10, 0.10, 0.10}}};
  return index < 0 ? faint_ink : colours.at(index % colours.size());
}

void Canvas::use(Colour colour, double width, double opacity) {
  cairo_set_source_rgba(cairo_, colour.red, colour.green, colour.blue, opacity);
  cairo_set_line_width(cairo_, width);
  cairo_set_line_join(cairo_, CAIRO_LINE_JOIN_ROUND);
}

void Canvas::text(const std::string& words, Point at, const TextStyle& style) {
  cairo_save(cairo_);
  cairo_translate(cairo_, at.x, at.y);
  if (style.upwards) cairo_rotate(cairo_, -pi / 2);
  const TextLayout layout = lay_out(cairo_, words, style);
  const Point size = size_of(layout);
  cairo_move_to(cairo_, -style.anchor.x * size.x, -style.anchor.y * size.y);
  use(style.colour, 1);
  pango_cairo_show_layout(cairo_, layout.get());
  lacks_letters_ = lacks_letters_ || pango_layout_get_unknown_glyphs_count(layout.get()) > 0;
  cairo_new_path(cairo_);
  cairo_restore(cairo_);
}

Point Canvas::measure(const std::string& words, const TextStyle& style) {
  return size_of(lay_out(cairo_, words, style));
}

void Canvas::trace(const std::vector<Point>& points) {
  constexpr double far = 3e4;  // Cairo's fixed-point coordinates wrap round for points far off the page.
  cairo_new_sub_path(cairo_);
  for (const Point point : points) {
    if (is_finite(point)) {
      cairo_line_to(cairo_, std::clamp(point.x, -far, far), std::clamp(point.y, -far, far));
    } else {
      cairo_new_sub_path(cairo_);
    }
  }
}

void Canvas::line(const std::vector<Point>& points, Colour colour, double width) {
  use(colour, width);
  trace(points);
  cairo_stroke(cairo_);
}

void Canvas::circle(Point centre, double radius, Colour colour, double width) {
  use(colour, width);
  cairo_new_sub_path(cairo_);
  cairo_arc(cairo_, centre.x, centre.y, radius, 0, two_pi);
  cairo_stroke(cairo_);
}

void Canvas::arrow(Point from, Point to) {
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  if (!(length > 0.5)) return;
  const double head = std::min(8.0, length) / length;
  const Point back{(from.x - to.x) * head, (from.y - to.y) * head};
  const Point base{to.x + back.x, to.y + back.y};
  trace({from, base});
  cairo_stroke(cairo_);
  trace({to, {base.x + 0.4 * back.y, base.y - 0.4 * back.x}, {base.x - 0.4 * back.y, base.y + 0.4 * back.x}});
  cairo_fill(cairo_);
}

void Canvas::series(const std::vector<Point>& points, Series::Style style, Colour colour, const Box& clip,
                    double width) {
  using enum Series::Style;
  cairo_save(cairo_);
  cairo_rectangle(cairo_, clip.left, clip.top, clip.width, clip.height);
  cairo_clip(cairo_);
  use(colour, width);
  if (style == dots || style == rings) {
    const double radius = points.size() > 60 ? 1.4 : 3.2;
    for (const Point point : points) {
      if (!is_finite(point)) continue;
      cairo_new_sub_path(cairo_);
      cairo_arc(cairo_, point.x, point.y, radius, 0, two_pi);
    }
    style == dots ? cairo_fill(cairo_) : cairo_stroke(cairo_);
  } else if (style == arrows) {
    for (std::size_t i = 1; i < points.size(); ++i) arrow(points[i - 1], points[i]);
  } else {
    trace(points);
    if (style == outline) {
      cairo_close_path(cairo_);
      use(colour, 1, 0.22);
      cairo_fill_preserve(cairo_);
      use(colour, 0.8);
    }
    constexpr std::array dash{5.0, 3.0};
    if (style == dashed) cairo_set_dash(cairo_, dash.data(), dash.size(), 0);
    cairo_stroke(cairo_);
  }
  cairo_restore(cairo_);
}

}  // namespace heavyspot
