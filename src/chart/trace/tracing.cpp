#include "chart/trace/tracing.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "chart/trace/follow.h"
#include "core/parallel.h"
#include "core/statistics.h"
#include "core/text.h"

namespace heavyspot::chart {
namespace {

/// A larger picture is averaged down to about this, so that lines are a few cells wide whatever the scanner.
constexpr double most_cells_across = 1400;
/// How far a click may be from what it means, in cells.
constexpr double snap_reach = 3.5;

void require_usable(const MarkedAxis& axis) {
  const auto fail = [&](const char* problem) {
    throw BadInput(code::bad_value, fmt::format("the axis {}: {}", in_quotes(axis.name), problem));
  };
  if ((axis.marks[1] - axis.marks[0]).norm() < 20)
    fail("its marks are too close together: put them near its ends");
  if (axis.values[0] == axis.values[1]) fail("its two marks have the same value");
  if (axis.is_logarithmic && std::min(axis.values[0], axis.values[1]) <= 0)
    fail("the values on a logarithmic axis must be more than zero");
}

/// One cell along each axis, towards larger values.
Eigen::Matrix2d axis_steps(const std::array<MarkedAxis, 2>& axes, const Picture& picture) {
  Eigen::Matrix2d steps;
  for (const int k : {0, 1})
    steps.col(k) =
        (axes[k].marks[1] - axes[k].marks[0]).normalized() * (axes[k].values[1] > axes[k].values[0] ? 1 : -1);
  if (std::abs(steps.col(0).dot(steps.col(1))) > 0.3) {
    throw BadInput(code::bad_value,
                   "the axes are far from square: put both marks of each on one line that runs along it");
  }
  return steps * std::max(1.0, std::max(picture.width, picture.height) / most_cells_across);
}

/// Moves a mark across a line that runs `along` on to its middle, if there is one.
Spot on_line(const Ink& ink, const Spot& mark, const Spot& along) {
  const Spot across(along.y(), -along.x());
  const auto profile = [&](double offset) {
    // A line that ends at the mark fills half of the strip; curves that leave it fill little.
    std::vector<double> strip;
    for (int i = -200; i <= 200; i += 3) strip.push_back(ink.at(mark + offset * across + i * along));
    return quantile(std::move(strip), 0.72);
  };
  const Stroke line = stroke_in(profile, snap_reach);
  const bool is_line = line.darkness > 0.12 && line.width < 8 && std::abs(line.offset) <= snap_reach;
  return is_line ? mark + line.offset * across : mark;
}

/// Each round gives the axes' directions more truly to the next.
void move_marks_to_lines(std::array<MarkedAxis, 2>& axes, const Ink& ink) {
  for (int round = 0; round < 3; ++round) {
    for (const int k : {0, 1}) {
      const Spot along = (ink.spot_of(axes[k].marks[1]) - ink.spot_of(axes[k].marks[0])).normalized();
      for (MarkedAxis& axis : axes) {
        for (Pixel& mark : axis.marks) mark = ink.pixel_of(on_line(ink, ink.spot_of(mark), along));
      }
    }
  }
}

/// An axis in a frame that runs along it.
struct Ruler {
  const MarkedAxis& axis;
  std::array<double, 2> marks;

  [[nodiscard]] double value(double at) const {
    const double share = (at - marks[0]) / (marks[1] - marks[0]);
    if (!axis.is_logarithmic || share == 0 || share == 1)
      return std::lerp(axis.values[0], axis.values[1], share);
    return axis.values[0] * std::pow(axis.values[1] / axis.values[0], share);
  }
  [[nodiscard]] std::optional<double> mark_near(double at) const {
    const auto found =
        std::ranges::find_if(marks, [&](double mark) { return std::abs(at - mark) <= snap_reach; });
    return found == marks.end() ? std::nullopt : std::optional(*found);
  }
};

/// A curve that ends near a marked x ends on it, and curves that meet near a marked corner meet in it.
std::vector<Spot> spots_of(const ClickedCurve& curve, const Tracing& tracing, const Ink& ink,
                           const GridLines& grid, const std::array<Ruler, 2>& rulers) {
  std::vector<Spot> spots(curve.clicks.size());
  std::ranges::transform(curve.clicks, spots.begin(), [&](const Pixel& click) { return ink.spot_of(click); });
  std::ranges::sort(spots, {}, [](const Spot& spot) { return spot.x(); });
  const std::array edges{rulers[0].mark_near(spots.front().x()), rulers[0].mark_near(spots.back().x())};
  std::array<bool, 2> pinned{};
  for (const int k : {0, 1}) {
    Spot& end = k == 0 ? spots.front() : spots.back();
    const std::optional<double> x = edges[k];
    const std::optional<double> y = rulers[1].mark_near(end.y());
    if (!x || !y) continue;
    const auto is_there = [&](const Pixel& click) {
      return (ink.spot_of(click) - Spot(*x, *y)).lpNorm<Eigen::Infinity>() <= snap_reach;
    };
    pinned[k] = std::ranges::count_if(tracing.curves, [&](const ClickedCurve& each) {
                  return std::ranges::any_of(each.clicks, is_there);
                }) > 1;
    if (pinned[k]) end = {*x, *y};
  }
  if (!curve.follows_line) return spots;

  spots = follow_line(ink, grid, spots, pinned);
  for (const int k : {0, 1}) {
    Spot& end = k == 0 ? spots.front() : spots.back();
    const Spot run = (k == 0 ? spots[1] : spots[spots.size() - 2]) - end;
    const std::optional<double> x = edges[k];
    if (!x) continue;
    if (std::abs(run.y()) < 4 * std::abs(run.x())) end.y() += (*x - end.x()) * run.y() / run.x();
    end.x() = *x;
  }
  std::erase_if(spots, [from = spots.front().x(), to = spots.back().x()](const Spot& spot) {
    return spot.x() < from || spot.x() > to;
  });
  return spots;
}

}  // namespace

Traced trace(const Tracing& tracing, const Picture& picture) {
  std::array axes{tracing.x, tracing.y};
  for (const MarkedAxis& axis : axes) require_usable(axis);
  move_marks_to_lines(axes, Ink(picture, axis_steps(axes, picture)));
  const Eigen::Matrix2d steps = axis_steps(axes, picture);
  const Ink ink(picture, steps);
  const auto ruler = [&](int k) {
    return Ruler{axes[k], {ink.spot_of(axes[k].marks[0])(k), ink.spot_of(axes[k].marks[1])(k)}};
  };
  const std::array rulers{ruler(0), ruler(1)};
  const Spot first(rulers[0].marks[0], rulers[1].marks[0]);
  const Spot second(rulers[0].marks[1], rulers[1].marks[1]);
  const GridLines grid = find_grid_lines(ink, first.cwiseMin(second), first.cwiseMax(second));

  std::vector<std::vector<Spot>> curves(tracing.curves.size());
  parallel_for(curves.size(), [&](std::size_t c) {
    if (tracing.curves[c].clicks.size() < 2) return;
    curves[c] = at_place(fmt::format("curve {}", c + 1),
                         [&] { return spots_of(tracing.curves[c], tracing, ink, grid, rulers); });
  });

  Traced traced{{{tracing.x.name}, tracing.y.name}};
  Points& points = traced.points;
  if (!tracing.y.is_logarithmic) points.full_scale = std::abs(tracing.y.values[1] - tracing.y.values[0]);
  if (!tracing.parameter_name.empty()) points.input_names.push_back(tracing.parameter_name);
  Index count = 0;
  for (const auto& spots : curves) count += std::ssize(spots);
  points.inputs.resize(count, std::ssize(points.input_names));
  points.values.resize(count);
  Index row = 0;
  for (std::size_t c = 0; c < curves.size(); ++c) {
    traced.curves.emplace_back();
    for (const Spot& spot : curves[c]) {
      points.inputs.row(row).setConstant(tracing.curves[c].parameter);
      points.inputs(row, 0) = rulers[0].value(spot.x());
      points.values(row++) = rulers[1].value(spot.y());
      traced.curves.back().push_back(ink.pixel_of(spot));
    }
  }
  for (const Spot& corner : {first, Spot(second.x(), first.y()), second, Spot(first.x(), second.y())})
    traced.frame.push_back(ink.pixel_of(corner));
  traced.skew = std::atan(-steps(1, 0) / steps(0, 0));
  return traced;
}

}  // namespace heavyspot::chart
