#include "signal/tracking/speed_trend.h"

#include <algorithm>
#include <cmath>

namespace heavyspot {

void SpeedTrend::add(const Turn& turn) {
  constexpr double turns_remembered = 32;  // So that a point at a held speed follows the machine
  constexpr long bands_of_jitter = 2;
  const long band = std::lround(100 * std::log(turn.speed.si));
  if (band != band_) {
    for (auto& [other, point] : points_) point.was_left |= std::abs(other - band) > bands_of_jitter;
    band_ = band;
  }
  Point& point = points_[band];
  if (point.was_left || point.turns == 0) point = {.vectors = std::vector<Phasor>(turn.channels.size())};
  point.turns = std::min(point.turns + 1, turns_remembered);
  point.speed.si += (turn.speed.si - point.speed.si) / point.turns;
  for (std::size_t c = 0; c < turn.channels.size(); ++c)
    point.vectors[c] += (Phasor(turn.channels[c].first) - point.vectors[c]) / point.turns;
}

}  // namespace heavyspot
