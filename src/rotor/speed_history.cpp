#include "rotor/speed_history.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/errors.h"

namespace heavyspot {

SpeedHistory::SpeedHistory(std::vector<Point> points) : points_(std::move(points)) {
  if (points_.empty() || top_speed() <= 0 || least_speed() < 0) {
    throw BadInput(code::bad_value, "give speeds that are never negative, and somewhere more than zero");
  }
  for (std::size_t k = 1; k < points_.size(); ++k) {
    if (points_[k].time > points_[k - 1].time) continue;
    throw BadInput(code::bad_value, fmt::format("the time {:g} s follows {:g} s: the times must rise, as in "
                                                "\"0 s: 300 rpm\" and \"6 s: 4500 rpm\"",
                                                points_[k].time, points_[k - 1].time));
  }
  integrate();
}

void SpeedHistory::integrate() {
  angles_.assign(points_.size(), 0);
  for (std::size_t k = 1; k < points_.size(); ++k) {
    const Point& from = points_[k - 1];
    angles_[k] = angles_[k - 1] + (points_[k].time - from.time) * (points_[k].speed + from.speed) / 2;
  }
}

Spin SpeedHistory::at(double time) const {
  const std::size_t next = std::ranges::upper_bound(points_, time, {}, &Point::time) - points_.begin();
  const std::size_t last = std::max<std::size_t>(next, 1) - 1;
  const Point& from = points_[last];
  const bool is_steady = next == 0 || next == points_.size();
  const double acceleration =
      is_steady ? 0 : (points_[next].speed - from.speed) / (points_[next].time - from.time);
  const double since = time - from.time;
  return {angles_[last] + since * (from.speed + acceleration * since / 2), from.speed + acceleration * since,
          acceleration};
}

double SpeedHistory::least_speed() const { return std::ranges::min(points_, {}, &Point::speed).speed; }

double SpeedHistory::top_speed() const { return std::ranges::max(points_, {}, &Point::speed).speed; }

void SpeedHistory::redirect(double time, Point target) {
  const Point turning{time, at(time).speed};
  const double angle = at(time).angle;
  std::erase_if(points_, [&](const Point& point) { return point.time >= time; });
  points_.insert(points_.end(), {turning, target});
  integrate();
  const double shift = angle - at(time).angle;
  for (double& at_point : angles_) at_point += shift;
}

}  // namespace heavyspot
