#include "signal/tracking/steady_part.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/errors.h"
#include "core/statistics.h"

namespace heavyspot {
namespace {

constexpr std::size_t smoothing_reach = 4;
constexpr double band_width = 0.02;
constexpr double neighbourhood = 0.05;

/// The speeds in the best band, rising. `sampling` widens it by what the sampling of edges can do to a speed.
std::vector<double> fullest_band(std::vector<double> speeds, double sampling) {
  std::ranges::sort(speeds);
  auto best_first = speeds.begin();
  auto best_end = speeds.begin();
  for (auto first = speeds.begin(), end = first; first != speeds.end(); ++first) {
    while (end != speeds.end() && *end <= *first * (1 + band_width + sampling * *first)) ++end;
    if ((end - first) * *first <= (best_end - best_first) * *best_first) continue;
    best_first = first;
    best_end = end;
  }
  return {best_first, best_end};
}

}  // namespace

std::vector<double> smoothed_speeds(const Track& track) {
  const std::vector<Turn>& turns = track.turns;
  const auto adjoins_next = [&](std::size_t i) {
    return (turns[i + 1].time_s - turns[i].time_s) * turns[i].speed.si < 1.7 * two_pi;
  };
  std::vector<double> speeds;
  for (std::size_t i = 0; i < turns.size(); ++i) {
    std::size_t reach = 0;
    while (reach < std::min({smoothing_reach, i, turns.size() - 1 - i}) && adjoins_next(i - reach - 1) &&
           adjoins_next(i + reach))
      ++reach;
    speeds.push_back(reach < 2 ? turns[i].speed.si
                               : two_pi * 2 * reach / (turns[i + reach].time_s - turns[i - reach].time_s));
  }
  return speeds;
}

SteadyPart find_steady_part(const Track& track, std::optional<Speed> near) {
  const std::vector<double> speeds = smoothed_speeds(track);
  const auto around = [&](double centre) {
    std::vector<double> close = speeds;
    std::erase_if(close, [&](double speed) { return std::abs(speed / centre - 1) > neighbourhood; });
    return close;
  };
  const std::vector<double> eligible = near ? around(near->si) : speeds;
  if (eligible.empty()) {
    throw CannotAnswer(
        code::speed_mismatch,
        fmt::format("the key-phase shows {:.0f} rpm, not the {:.0f} rpm given: correct the speed, or check "
                    "that there is one pulse a turn",
                    rpm({median(speeds)}), rpm(*near)));
  }
  // The share by which one sample's error changes a smoothed speed, for each rad/s.
  const double sampling = 1 / (track.rate_hz * two_pi * 2 * smoothing_reach);
  const std::vector<double> band = fullest_band(eligible, 2 * sampling);

  SteadyPart part;
  double centre = median(band);
  part.is_held = 2 * band.size() >= around(centre).size();
  if (near && !part.is_held)
    centre = std::clamp(near->si, std::ranges::min(eligible), std::ranges::max(eligible));
  // The ends of a ramp lie in the band too. The speed's own scatter says how tightly they can be cut off.
  std::vector<double> deviations;
  deviations.reserve(band.size());
  for (const double speed : band) deviations.push_back(std::abs(speed / centre - 1));
  double allowed =
      std::min(6 * median(deviations) + 0.001, part.is_held ? 0.75 * band_width : band_width / 2) +
      2 * sampling * centre;
  allowed = std::max(
      allowed,
      std::abs(std::ranges::min(eligible, {}, [&](double s) { return std::abs(s - centre); }) / centre - 1));

  double time_s = 0;
  for (std::size_t i = 0; i < speeds.size(); ++i) {
    if (std::abs(speeds[i] / centre - 1) > allowed) continue;
    part.turns.push_back(i);
    time_s += two_pi / speeds[i];
  }
  part.speed = {two_pi * part.turns.size() / time_s};
  return part;
}

}  // namespace heavyspot
