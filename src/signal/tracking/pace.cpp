#include "signal/tracking/pace.h"

#include <algorithm>
#include <cmath>

#include "core/statistics.h"

namespace heavyspot {
namespace {

/// A slow sweep needs no finer grain than this share of the top speed.
constexpr double finest_speed_share = 1.0 / 120;
constexpr double least_units = 12;
constexpr double most_units = 250;
/// |dτ/dt|, which keeps neighbouring steps alike enough for the formula to be stable.
constexpr double steepest_change = 0.4;
constexpr double window_spacing = 1.5;
constexpr double window_reach = 3.6;

std::vector<double> local_units(const std::vector<SweepPoint>& turns) {
  const double grain = finest_speed_share * std::ranges::max(turns, {}, &SweepPoint::speed).speed;
  const double longest = (turns.back().time_s - turns.front().time_s) / least_units;
  std::vector<double> units;
  units.reserve(turns.size());
  for (const SweepPoint& turn : turns) {
    const double rate = std::abs(turn.acceleration) + 1e-9;
    units.push_back(
        std::max(std::min(std::max(1 / std::sqrt(rate), grain / rate), longest), 0.7 * two_pi / turn.speed));
  }
  const auto limit = [&](std::size_t k, std::size_t by) {
    units[k] = std::min(units[k], units[by] + steepest_change * std::abs(turns[k].time_s - turns[by].time_s));
  };
  for (std::size_t k = 1; k < units.size(); ++k) limit(k, k - 1);
  for (std::size_t k = units.size() - 1; k > 0; --k) limit(k - 1, k);
  return units;
}

}  // namespace

Pace::Pace(std::vector<SweepPoint> turns)
    : turns_(std::move(turns)), units_s_(local_units(turns_)), elapsed_{0} {
  for (std::size_t k = 1; k < turns_.size(); ++k) {
    elapsed_.push_back(elapsed_.back() +
                       2 * (turns_[k].time_s - turns_[k - 1].time_s) / (units_s_[k] + units_s_[k - 1]));
  }
  const double stretch = std::max(elapsed_.back() / most_units, 1.0);
  for (double& unit : units_s_) unit *= stretch;
  for (double& units : elapsed_) units /= stretch;
}

std::vector<Window> Pace::windows(double width) const {
  const double total = elapsed_.back();
  // A window that is cut off would let the ringing through, so they keep clear of the ends and fade out
  // there.
  const double margin = std::min(2 * width, total / 3);
  const int gaps = std::max(static_cast<int>((total - 2 * margin) / (window_spacing * width)), 1);
  std::vector<Window> windows;
  for (int n = 0; n <= gaps; ++n) {
    const double centre = std::lerp(margin, total - margin, 1.0 * n / gaps);
    Window window{std::ranges::lower_bound(elapsed_, centre - window_reach * width) - elapsed_.begin()};
    double sum = 0;
    for (std::size_t k = window.first; k < turns_.size() && elapsed_[k] < centre + window_reach * width;
         ++k) {
      const double inside = std::min(std::min(elapsed_[k], total - elapsed_[k]) / margin, 1.0);
      const double weight = std::exp(-square((elapsed_[k] - centre) / width) / 2) * square(inside) *
                            (3 - 2 * inside) * two_pi / (turns_[k].speed * units_s_[k]);
      window.weights.push_back(static_cast<float>(weight));
      sum += weight;
    }
    if (sum < width) continue;  // Most of it lies in a gap.
    for (float& weight : window.weights) weight /= static_cast<float>(sum);
    windows.push_back(std::move(window));
  }
  return windows;
}

std::pair<SweepPoint, double> Pace::motion_and_unit_at(double time_s) const {
  const auto next = std::ranges::upper_bound(turns_, time_s, {}, &SweepPoint::time_s);
  if (next == turns_.begin() || next == turns_.end()) {
    // Beyond the record the sweep goes on as it was going.
    const std::size_t k = next == turns_.begin() ? 0 : turns_.size() - 1;
    const SweepPoint& end = turns_[k];
    const double speed = std::max(end.speed + end.acceleration * (time_s - end.time_s), end.speed / 4);
    return {{time_s, speed, end.acceleration}, units_s_[k]};
  }
  const auto k = next - turns_.begin();
  const SweepPoint& last = next[-1];
  const double share = (time_s - last.time_s) / (next->time_s - last.time_s);
  return {{time_s, std::lerp(last.speed, next->speed, share),
           std::lerp(last.acceleration, next->acceleration, share)},
          std::lerp(units_s_[k - 1], units_s_[k], share)};
}

}  // namespace heavyspot
