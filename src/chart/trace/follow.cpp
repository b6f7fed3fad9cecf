#include "chart/trace/follow.h"

#include <algorithm>
#include <cmath>

#include "core/statistics.h"

namespace heavyspot::chart {
namespace {

constexpr int points_a_curve = 60;
constexpr int click_reach = 4;

struct Cut {
  Spot middle;
  Spot heading;
  Stroke stroke;
};

Cut cut_across(const Ink& ink, const std::vector<Spot>& way, std::ptrdiff_t at) {
  const auto near = [&](std::ptrdiff_t i) {
    return way[std::clamp<std::ptrdiff_t>(i, 0, std::ssize(way) - 1)];
  };
  const Spot heading = (near(at + 6) + near(at + 5) - near(at - 5) - near(at - 6)).normalized();
  const Spot normal(-heading.y(), heading.x());
  const auto profile = [&](double offset) {
    const Spot spot = way[at] + offset * normal;
    return (ink.at(spot - heading) + ink.at(spot) + ink.at(spot + heading)) / 3;
  };
  const Stroke stroke = stroke_in(profile, 2);
  return {way[at] + stroke.offset * normal, heading, stroke};
}

/// The darkest that it gets near the clicks. The least of these is taken, as a click may lie on a crossing.
double darkness_at(const Ink& ink, const std::vector<Spot>& clicks) {
  std::vector<double> darkest;
  for (const Spot& click : clicks) {
    double& most = darkest.emplace_back(0.05);
    for (int x = -click_reach; x <= click_reach; ++x) {
      for (int y = -click_reach; y <= click_reach; ++y) most = std::max(most, ink.at(click + Spot(x, y)));
    }
  }
  return 0.85 * quantile(darkest, 0.3);
}

double usual_width(const std::vector<Cut>& cuts, double line_darkness) {
  std::vector<double> widths;
  for (const Cut& cut : cuts) {
    if (cut.stroke.darkness > std::max(line_darkness / 2, 0.12)) widths.push_back(cut.stroke.width);
  }
  if (widths.size() < 0.4 * cuts.size()) {
    throw CannotAnswer(code::line_lost,
                       "no line joins its clicks: click on the line, or take the clicks as its points");
  }
  return quantile(widths, 0.25);
}

/// How far each cut is from a clean one of this line alone: 1 is as far as can be trusted.
std::vector<double> flaws_of(const std::vector<Cut>& cuts, const GridLines& grid, double line_darkness,
                             double width) {
  std::vector<double> flaws;
  for (const auto& [middle, heading, stroke] : cuts) {
    const Spot side = Spot(-heading.y(), heading.x()) * width / 2;
    const double on_grid = std::max({grid.at(middle), grid.at(middle + side), grid.at(middle - side)});
    // Where the line is steep, the same slip across it is a larger one in y.
    flaws.push_back((4 + 4 * std::abs(heading.y())) * std::abs(stroke.width / width - 1) +
                    0.5 * std::min(1.0, on_grid / line_darkness) +
                    3 * std::max(0.0, 0.85 - stroke.darkness / line_darkness));
  }
  return flaws;
}

/// The line is somewhere within a band of merged lines. The band's middle is better than a gap if the band is
/// thin, and the longer the gap the thicker it may be.
bool is_near_enough(const Cut& cut, double line_darkness, double width, double gap) {
  const double most_slip_in_y = std::min(0.7 + 0.04 * gap, std::abs(cut.heading.y()) < 0.5 ? 2.0 : 1.0);
  return cut.stroke.darkness > 0.8 * line_darkness &&
         std::abs(cut.stroke.width - width) / 2 < most_slip_in_y * std::abs(cut.heading.x());
}

/// Where lines part, the way may start on a neighbour and then step across. So the first point after a gap
/// must be in line with the next two.
void drop_strays(std::vector<Spot>& points) {
  for (int pass = 0; pass < 2; ++pass) {
    for (std::size_t i = 1; i + 2 < points.size(); ++i) {
      const Spot reach = points[i] - points[i + 1];
      const Spot run = (points[i + 2] - points[i + 1]).normalized();
      const bool follows_gap = (points[i] - points[i - 1]).norm() > std::max(2.5 * reach.norm(), 30.0);
      if (follows_gap && std::abs(reach.x() * run.y() - reach.y() * run.x()) > 1.5 + 0.05 * reach.norm())
        points.erase(points.begin() + static_cast<std::ptrdiff_t>(i));
    }
    std::ranges::reverse(points);
  }
}

/// Across a long, shallow gap under a thick band, the line is taken to run straight as far as the band
/// allows.
void bridge_gaps(std::vector<Spot>& points, const Ink& ink, const std::vector<Spot>& way, double width) {
  constexpr double step = 16;
  std::vector<Spot> bridged{points.front()};
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Spot run = points[i] - points[i - 1];
    const int parts =
        run.x() > 2.5 * step && std::abs(run.y()) < 0.6 * run.x() ? static_cast<int>(run.x() / step) : 0;
    for (int part = 1; part < parts; ++part) {
      const Spot straight = points[i - 1] + run * part / parts;
      const Spot in_band = *std::ranges::min_element(
          way, {}, [&](const Spot& spot) { return std::abs(spot.x() - straight.x()); });
      const Stroke band = stroke_in(
          [&](double offset) {
            return ink.at({straight.x(), in_band.y() + offset});
          },
          1);
      const double middle = in_band.y() + band.offset;
      const double play = (band.width - width) / 2;
      if (play > 0 && play < 6)
        bridged.emplace_back(straight.x(), std::clamp(straight.y(), middle - play, middle + play));
    }
    bridged.push_back(points[i]);
  }
  points = std::move(bridged);
}

/// At a sharp peak or trough the line's two sides run together, so its middle is found from its outer edge.
void add_peaks(std::vector<Spot>& points, const Ink& ink, const std::vector<Spot>& way, double width) {
  constexpr std::ptrdiff_t reach = 8;
  for (const double up : {1.0, -1.0}) {
    const auto height = [&](const Spot& spot) { return up * spot.y(); };
    for (auto at = way.begin() + reach; way.end() - at > reach; ++at) {
      if (std::ranges::max_element(at - reach, at + reach + 1, {}, height) != at) continue;
      if (height(*at) < std::max(height(at[-reach]), height(at[reach])) + reach / 2.0) continue;
      std::vector<Spot> tops;
      for (int half_cells = -4; half_cells <= 6; ++half_cells) {
        const Spot from = *at + Spot(half_cells / 2.0, 0);
        const Stroke stroke = stroke_in([&](double offset) { return ink.at(from + Spot(0, offset)); }, 1);
        tops.emplace_back(from + Spot(0, stroke.offset + up * (stroke.width - width) / 2));
      }
      const Spot peak = *std::ranges::max_element(tops, {}, height);
      if (height(peak) > height(*at) + reach / 2.0) continue;  // That is another line.
      points.insert(std::ranges::find_if(points.begin() + 1, points.end(),
                                         [&](const Spot& spot) { return spot.x() > peak.x(); }),
                    peak);
    }
  }
}

}  // namespace

std::vector<Spot> follow_line(const Ink& ink, const GridLines& grid, const std::vector<Spot>& clicks,
                              const std::array<bool, 2>& pinned) {
  const double line_darkness = darkness_at(ink, clicks);
  std::vector<Spot> way;
  for (std::size_t i = 1; i < clicks.size(); ++i) {
    const auto part = cheapest_way(ink, grid, line_darkness, clicks[i - 1], clicks[i]);
    way.insert(way.end(), part.begin() + (i > 1 ? 1 : 0), part.end());
  }
  const std::ptrdiff_t margin = click_reach + 2;  // In which the way is still finding the line
  if (std::ssize(way) < 4 * margin)
    throw CannotAnswer(code::line_lost, "its clicks are too close together: click at both of its ends");
  std::vector<Cut> cuts;
  for (std::ptrdiff_t at = margin; at < std::ssize(way) - margin; ++at)
    cuts.push_back(cut_across(ink, way, at));
  const double width = usual_width(cuts, line_darkness);
  const std::vector<double> flaws = flaws_of(cuts, grid, line_darkness, width);

  const auto cleanest = [&](std::ptrdiff_t first, std::ptrdiff_t count) -> const Cut* {
    if (first < 0 || first + count > std::ssize(cuts)) return nullptr;
    const auto best = std::min_element(flaws.begin() + first, flaws.begin() + first + count);
    return *best > 1 ? nullptr : &cuts[best - flaws.begin()];
  };
  // An end is its click, moved on to the run of two clean cuts near it.
  const auto end_near = [](const Spot& click, const Cut* near, const Cut* far) -> Spot {
    if (near == nullptr || far == nullptr) return click;
    const Spot heading = (far->middle - near->middle).normalized();
    return near->middle + heading * heading.dot(click - near->middle);
  };
  std::vector<Spot> points{pinned[0]
                               ? clicks.front()
                               : end_near(clicks.front(), cleanest(0, margin), cleanest(2 * margin, margin))};
  const std::ptrdiff_t count = std::ssize(cuts);
  const std::ptrdiff_t stretch = std::max<std::ptrdiff_t>(3, count / points_a_curve);
  for (std::ptrdiff_t first = 0; first < count; first += stretch) {
    if (const Cut* cut = cleanest(first, stretch)) {
      points.push_back(cut->middle);
    } else if (const Cut& merged = cuts[std::min(first + stretch / 2, count - 1)];
               is_near_enough(merged, line_darkness, width, (merged.middle - points.back()).norm())) {
      points.push_back(merged.middle);
    }
  }
  drop_strays(points);
  add_peaks(points, ink, way, width);
  points.push_back(pinned[1] ? clicks.back()
                             : end_near(clicks.back(), cleanest(count - margin, margin),
                                        cleanest(count - 3 * margin, margin)));
  bridge_gaps(points, ink, way, width);
  return points;
}

}  // namespace heavyspot::chart
