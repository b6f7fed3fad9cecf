#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/conventions.h"
#include "core/errors.h"
#include "signal/block_source.h"
#include "signal/tracking/track.h"

namespace heavyspot {

struct SlowRoll {
  bool is_subtracted = true;
  std::optional<Speed> speed;  ///< Where to take it; by default it is found from the slowest turns
};

struct BodePoint {
  double speed = 0;
  Phasor vector;
};

struct BodeResonance {
  double speed = 0;
  double damping_ratio = 0;
  std::vector<BodePoint> peaks;  ///< The highest that each channel read near it
};

struct BodeLeg {
  bool is_rising = false;
  std::vector<std::vector<BodePoint>> curves;  ///< One a channel
  std::vector<BodeResonance> resonances;
};

/// 1X against speed, in the channels' own units.
struct Bode {
  std::vector<Channel> channels;
  std::vector<std::optional<Phasor>> slow_roll;  ///< What was taken from each
  std::vector<BodeLeg> legs;
};

/// Throws CannotAnswer if the speed hardly changes.
[[nodiscard]] Bode make_bode(const Track& track, std::vector<Channel> channels, const SlowRoll& slow_roll);

struct PeakChange {
  BodePoint before;
  BodePoint after;

  /// As a share; none for a channel that read nothing before.
  [[nodiscard]] std::optional<double> fall() const;
};

struct BodeStudy {
  Bode before;
  std::optional<Bode> after;
  std::vector<PeakChange> changes;  ///< One a channel, over the speeds that both records cover
  Warnings warnings;
};

/// Sets `after` and `changes`. Throws unless the records have the same channels and some speeds in common.
void compare_with(Bode after, BodeStudy& study);

}  // namespace heavyspot
