#include "chart/trace/way.h"

#include <algorithm>
#include <cmath>
#include <queue>

#include "core/statistics.h"

namespace heavyspot::chart {
namespace {

using Cell = Eigen::Vector2i;

Cell cell_near(const Ink& ink, const Spot& spot) {
  return spot.array()
      .round()
      .max(0)
      .min(Spot(ink.grid().rows() - 1, ink.grid().cols() - 1).array())
      .cast<int>();
}

/// Whether a line comes in on one side of the grid line at `spot` and goes out on the other.
bool is_crossed(const Ink& ink, const GridLines& grid, double line_darkness, const Spot& spot) {
  for (const int axis : {0, 1}) {
    for (int slant = -3; slant <= 3; ++slant) {
      const Spot step = 3.5 * Spot::Unit(axis) + slant * Spot::Unit(1 - axis);
      const auto is_on_line = [&](const Spot& at) { return ink.at(at) - grid.at(at) > 0.6 * line_darkness; };
      if (is_on_line(spot + step) && is_on_line(spot - step)) return true;
    }
  }
  return false;
}

}  // namespace

double GridLines::at(const Spot& spot) const {
  const auto along = [&](int axis) {
    return darkness[axis](std::clamp<Index>(std::lround(spot(axis)), 0, darkness[axis].size() - 1));
  };
  return std::max(along(0), along(1));
}

GridLines find_grid_lines(const Ink& ink, const Spot& least, const Spot& most) {
  const Cell from = cell_near(ink, least);
  const Cell to = cell_near(ink, most);
  GridLines lines{{Vector::Zero(ink.grid().rows()), Vector::Zero(ink.grid().cols())}};
  for (const int axis : {0, 1}) {
    for (Index at = 1; at + 1 < lines.darkness[axis].size(); ++at) {
      std::vector<float> samples;
      // Looking a cell to each side allows for a line that is not quite straight.
      for (Index i = from(1 - axis); i <= to(1 - axis); i += 3) {
        samples.push_back(axis == 0 ? ink.grid().col(i).segment<3>(at - 1).maxCoeff()
                                    : ink.grid().row(i).segment<3>(at - 1).maxCoeff());
      }
      const double level = quantile(samples, 0.15);
      lines.darkness[axis](at) = std::min<double>(2 * level, median(std::move(samples)));
    }
  }
  return lines;
}

std::vector<Spot> cheapest_way(const Ink& ink, const GridLines& grid, double line_darkness, const Spot& start,
                               const Spot& end) {
  const Cell from = cell_near(ink, start);
  const Cell to = cell_near(ink, end);
  const Index width = ink.grid().rows();
  const auto cost_at = [&](const Cell& cell) {
    const double darkness = ink.grid()(cell.x(), cell.y());
    const Spot spot = cell.cast<double>();
    double above_grid = std::clamp((darkness - grid.at(spot)) / 0.1, 0.0, 1.0);
    if (above_grid < 1 && darkness > line_darkness / 2 && is_crossed(ink, grid, line_darkness, spot))
      above_grid = 1;
    return 1 + 11 * square(1 - std::min(1.0, darkness / line_darkness) * std::lerp(0.33, 1, above_grid));
  };
  const auto number = [&](const Cell& cell) { return cell.y() * width + cell.x(); };
  const auto cell_of = [&](Index index) { return Cell(index % width, index / width); };
  const auto remaining = [&](const Cell& cell) { return (to - cell).cast<double>().norm(); };
  std::vector<float> costs(ink.grid().size(), HUGE_VALF);
  std::vector<int> previous(costs.size(), -1);
  std::vector<bool> is_done(costs.size());
  using Entry = std::pair<double, Index>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  costs[number(from)] = 0;
  for (open.emplace(0, number(from)); open.top().second != number(to);) {
    const Index here = open.top().second;
    open.pop();
    if (is_done[here]) continue;
    is_done[here] = true;
    for (int k = 0; k < 9; ++k) {
      const Cell move(k % 3 - 1, k / 3 - 1);
      const Cell next = cell_of(here) + move;
      if (next.minCoeff() < 0 || next.x() >= width || next.y() >= ink.grid().cols()) continue;
      if (is_done[number(next)]) continue;
      // A curve is a function of x, so going back is dear.
      const auto cost = static_cast<float>(costs[here] + move.cast<double>().norm() * cost_at(next) *
                                                             (move.x() < 0 ? 3 : 1));
      if (cost >= costs[number(next)]) continue;
      costs[number(next)] = cost;
      previous[number(next)] = static_cast<int>(here);
      open.emplace(cost + remaining(next), number(next));
    }
  }
  std::vector<Spot> way;
  for (Index at = number(to); at >= 0; at = previous[at]) way.emplace_back(cell_of(at).cast<double>());
  std::ranges::reverse(way);
  return way;
}

}  // namespace heavyspot::chart
