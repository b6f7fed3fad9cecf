#pragma once

#include <functional>
#include <vector>

#include "core/units.h"
#include "linkage/design.h"

// The linkage of Cao and Zi, and paths made from formulas.
namespace heavyspot::linkage {

inline const Sizes paper_sizes{0.54, 0.25, 0.55};
inline const SizeRanges paper_ranges{{{{0.2, 0.6}, {0.1, 0.3}, {0.2, 0.6}, {0, 0}, {0, 0}, {0, 0}}}};

inline Task paper_task() {
  Task task{{ClosedPath::circle({std::sqrt(2) / 4, std::sqrt(2) / 4}, 0.1)}, pi / 2};
  // The paper's inertias for links 1 and 4 are about their pivots.
  task.loads.links = {{{0.157, 0.0005 - 0.157 * 0.05 * 0.05},
                       {0.785, 0.0164},
                       {0.848, 0.0206},
                       {0.393, 0.0082 - 0.393 * 0.125 * 0.125}}};
  return task;
}

inline std::vector<Xy> points_of(int count, const std::function<Xy(double)>& curve) {
  std::vector<Xy> points;
  points.reserve(count);
  for (int i = 0; i < count; ++i) points.push_back(curve(two_pi * i / count));
  return points;
}

inline Xy on_ellipse(double s) { return {0.35 + 0.12 * std::cos(s), 0.35 + 0.07 * std::sin(s)}; }

inline Task task_along(const std::function<Xy(double)>& curve, int count = 200) {
  return {fit_path(points_of(count, curve)), pi / 2};
}

}  // namespace heavyspot::linkage
