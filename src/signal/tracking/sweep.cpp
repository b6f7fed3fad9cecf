#include "signal/tracking/sweep.h"

#include <Eigen/LU>
#include <algorithm>
#include <cmath>

#include "core/statistics.h"
#include "signal/tracking/steady_part.h"

namespace heavyspot {
namespace {

/// Fits the marks within `reach_s` of `marks[centre]`, and two on either side, as far as they follow on.
SweepPoint parabola_at(const std::vector<TurnMark>& marks, std::size_t centre, double reach_s) {
  const double time_s = marks[centre].time_s;
  std::size_t first = centre;
  std::size_t last = centre;
  while (marks[first].follows_on && (centre - first < 2 || time_s - marks[first - 1].time_s < reach_s))
    --first;
  while (last + 1 < marks.size() && marks[last + 1].follows_on &&
         (last - centre < 2 || marks[last + 1].time_s - time_s < reach_s))
    ++last;
  const double span_s = marks[last].time_s - marks[first].time_s;
  Eigen::Matrix3d normal = Eigen::Matrix3d::Zero();
  Eigen::Vector3d right = Eigen::Vector3d::Zero();
  for (std::size_t k = first; k <= last; ++k) {
    const double u = (marks[k].time_s - time_s) / span_s;
    const Eigen::Vector3d powers(1, u, u * u / 2);
    normal += powers * powers.transpose();
    right += two_pi * (static_cast<double>(k) - centre) * powers;
  }
  const Eigen::Vector3d angle = normal.inverse() * right;
  return {time_s, angle(1) / span_s, angle(2) / square(span_s)};
}

}  // namespace

std::vector<SweepPoint> speed_curve(const Track& track) {
  const std::vector<TurnMark>& marks = track.marks.turns;
  const double duration_s = marks.back().time_s - marks.front().time_s;
  // Acceleration is the noisier, and is needed less exactly.
  const double speed_reach_s = std::clamp(duration_s / 200, 0.03, 0.3);
  std::vector<SweepPoint> curve;
  curve.reserve(track.turns.size());
  for (const Turn& turn : track.turns) {
    const auto centre = std::ranges::lower_bound(marks, turn.time_s, {}, &TurnMark::time_s) - marks.begin();
    curve.push_back({turn.time_s,
                     std::max(parabola_at(marks, centre, speed_reach_s).speed, turn.speed.si / 2),
                     parabola_at(marks, centre, 4 * speed_reach_s).acceleration});
  }
  return curve;
}

double noise_density(const Track& track, std::size_t channel) {
  std::vector<double> powers;
  for (std::size_t k = 2; k < track.turns.size(); ++k) {
    const auto vector = [&](std::size_t back) { return track.turns[k - back].channels[channel].first; };
    powers.push_back(std::norm(vector(0) - 2.F * vector(1) + vector(2)) / track.turns[k - 1].speed.si);
  }
  // Neighbours are correlated by 1/6, so a second difference has 14/3 of their variance. The lower quartile,
  // ln(4/3) of the mean, is little moved by resonances.
  return powers.empty() ? 0 : quantile(powers, 0.25) / std::log(4.0 / 3) * 3 / 14;
}

bool is_sweep(const Track& track) {
  const std::vector<double> speeds = smoothed_speeds(track);
  const auto [least, most] = std::ranges::minmax(speeds);
  if (most < 1.5 * least) return false;
  // A sweep may dwell at slow roll for any time, and briefly at the top.
  const SteadyPart held = find_steady_part(track);
  return !held.is_held || held.speed.si < 0.3 * most || 5 * held.turns.size() < track.turns.size();
}

}  // namespace heavyspot
