#include "report/draw_panel.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/units.h"
#include "report/axis_scale.h"

namespace heavyspot {
namespace {

using Projection = std::function<Point(Point)>;
constexpr TextStyle small_print{.size = 9, .colour = faint_ink};

TextStyle anchored(TextStyle style, double x, double y) {
  style.anchor = {x, y};
  return style;
}

std::vector<double> coordinates(const Panel& panel, double Point::*which) {
  std::vector<double> values;
  for (const Series& series : panel.series) {
    for (const Point& point : series.points) values.push_back(point.*which);
  }
  for (const Mark& mark : panel.marks) values.push_back(mark.at.*which);
  return values;
}

/// Returns the height taken.
double draw_legend(Canvas& canvas, const Panel& panel, const Box& box) {
  constexpr double line_height = 14;
  constexpr double sample_width = 24;
  const TextStyle style{.size = 9, .anchor = {0, 0.5}, .most_width = box.width - sample_width};
  Point pen{box.left, box.top + line_height / 2};
  for (const Series& series : panel.series) {
    if (series.label.empty()) continue;
    const double width = sample_width + canvas.measure(series.label, style).x;
    if (pen.x > box.left && pen.x + width > box.right()) pen = {box.left, pen.y + line_height};
    if (pen.y > box.top + box.height / 3) break;
    std::vector<Point> sample{pen, {pen.x + 19, pen.y}};
    if (series.style == Series::Style::dots || series.style == Series::Style::rings)
      sample = {{pen.x + 12, pen.y}};
    if (series.style == Series::Style::outline) {
      sample = {
          {pen.x + 5, pen.y - 4}, {pen.x + 19, pen.y - 4}, {pen.x + 19, pen.y + 4}, {pen.x + 5, pen.y + 4}};
    }
    canvas.series(sample, series.style, palette_colour(series.colour), box);
    canvas.text(series.label, {pen.x + sample_width, pen.y}, style);
    pen.x += width + 12;
  }
  return pen.x > box.left ? pen.y + line_height - box.top : 0;
}

Projection draw_cartesian_axes(Canvas& canvas, const Panel& panel, const Box& plot) {
  const int across = std::max(3, static_cast<int>(plot.width / 50));
  const int up = std::max(3, static_cast<int>(plot.height / 28));
  AxisScale x(panel.x, coordinates(panel, &Point::x), across);
  AxisScale y(panel.y, coordinates(panel, &Point::y), up);
  if (panel.kind == Panel::Kind::to_scale) {
    const double per_point = std::max(x.span() / plot.width, y.span() / plot.height);
    x.widen_to(per_point * plot.width, across);
    y.widen_to(per_point * plot.height, up);
  }
  for (const double tick : x.ticks()) {
    const double at = plot.left + x.share(tick) * plot.width;
    canvas.line({{at, plot.top}, {at, plot.bottom()}}, grid_ink);
    canvas.text(AxisScale::label(tick), {at, plot.bottom() + 4}, anchored(small_print, 0.5, 0));
  }
  for (const double tick : y.ticks()) {
    const double at = plot.bottom() - y.share(tick) * plot.height;
    canvas.line({{plot.left, at}, {plot.right(), at}}, grid_ink);
    canvas.text(AxisScale::label(tick), {plot.left - 4, at}, anchored(small_print, 1, 0.5));
  }
  canvas.line({{plot.left, plot.top}, {plot.left, plot.bottom()}, {plot.right(), plot.bottom()}}, faint_ink);
  canvas.text(panel.x.label, {plot.centre().x, plot.bottom() + 24}, {.most_width = plot.width});
  canvas.text(panel.y.label, {plot.left - 48, plot.centre().y},
              {.upwards = true, .most_width = plot.height + 30});
  return [=](Point p) {
    return Point{plot.left + x.share(p.x) * plot.width, plot.bottom() - y.share(p.y) * plot.height};
  };
}

Projection draw_polar_axes(Canvas& canvas, const Panel& panel, const Box& box) {
  const double radius = std::min(box.width / 2 - 30, box.height / 2 - 32);
  const Point centre{box.centre().x, box.top + radius + 18};
  Axis radial = panel.y;
  if (!radial.logarithmic) radial.least = 0;
  const AxisScale scale(radial, coordinates(panel, &Point::y), 5);
  const auto at = [=, turn = panel.clockwise ? 1 : -1](double angle_deg, double distance) {
    return Point{centre.x + turn * distance * std::sin(radians(angle_deg)),
                 centre.y - distance * std::cos(radians(angle_deg))};
  };
  for (int angle = 0; angle < 360; angle += 30) {
    canvas.line({centre, at(angle, radius)}, grid_ink);
    canvas.text(fmt::format("{}°", angle), at(angle, radius + (angle % 180 == 0 ? 9 : 16)), small_print);
  }
  for (const double tick : scale.ticks()) {
    const double distance = scale.share(tick) * radius;
    if (distance <= 0) continue;
    canvas.circle(centre, distance, grid_ink);
    canvas.text(AxisScale::label(tick), at(15, distance - 6), {.size = 8, .colour = faint_ink});
  }
  canvas.circle(centre, radius, faint_ink);
  TextStyle caption = small_print;
  caption.most_width = box.width;
  canvas.text(panel.y.label, {centre.x, centre.y + radius + 25}, caption);
  canvas.text(panel.x.label, {centre.x, centre.y + radius + 37}, caption);
  return [=](Point p) { return at(p.x, scale.share(p.y) * radius); };
}

/// Each mark takes the nearest free corner about its point.
void draw_marks(Canvas& canvas, const Panel& panel, const Projection& project, const Box& box) {
  std::vector<Box> taken;
  for (const Mark& mark : panel.marks) {
    const Point at = project(mark.at);
    if (!std::isfinite(at.x + at.y)) continue;
    const TextStyle style{
        .size = 9, .colour = palette_colour(mark.colour), .anchor = {0, 0}, .most_width = box.width / 2};
    const Point size = canvas.measure(mark.text, style);
    const auto corner = [&](int attempt) {
      const int rank = attempt / 4;
      const double away = 2 + rank * size.y;
      return Box{attempt % 2 == 0 ? at.x + 5 : at.x - 5 - size.x,
                 attempt % 4 < 2 ? at.y - away - size.y : at.y + away, size.x, size.y};
    };
    const auto is_free = [&](const Box& spot) {
      return spot.left >= box.left && spot.right() <= box.right() && spot.top >= box.top &&
             spot.bottom() <= box.bottom() &&
             std::ranges::none_of(taken, [&](const Box& other) { return spot.overlaps(other); });
    };
    constexpr int attempts = 16;
    int attempt = 0;
    while (attempt < attempts && !is_free(corner(attempt))) ++attempt;
    taken.push_back(corner(attempt % attempts));
    canvas.text(mark.text, {taken.back().left, taken.back().top}, style);
  }
}

}  // namespace

bool is_crowded(const Panel& panel) {
  return std::ranges::count(panel.series, Series::Style::line, &Series::style) > 24;
}

void draw_panel(Canvas& canvas, const Panel& panel, const Box& box) {
  const bool polar = panel.kind == Panel::Kind::polar;
  const double indent = polar ? 0 : 56;
  Box rest{box.left + indent, box.top, box.width - indent, box.height};
  const auto take = [&](double height) {
    rest.top += height;
    rest.height -= height;
  };
  if (!panel.title.empty()) {
    canvas.text(panel.title, {rest.left, rest.top},
                {.size = 11, .anchor = {0, 0}, .bold = true, .most_width = rest.width});
    take(17);
  }
  take(draw_legend(canvas, panel, rest));
  if (!polar) rest.height -= 34;

  const Projection project = (polar ? draw_polar_axes : draw_cartesian_axes)(canvas, panel, rest);
  for (const Series& series : panel.series) {
    std::vector<Point> points(series.points.size());
    std::ranges::transform(series.points, points.begin(), project);
    canvas.series(points, series.style, palette_colour(series.colour),
                  {rest.left - 2, rest.top - 2, rest.width + 4, rest.height + 4},
                  is_crowded(panel) ? 0.6 : 1.4);
  }
  draw_marks(canvas, panel, project, rest);
}

}  // namespace heavyspot
