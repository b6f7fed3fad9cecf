#include "balance/sweep/bode.h"

#include <fmt/core.h>

#include <algorithm>

#include "balance/sweep/measured_peak.h"
#include "balance/sweep/swept_modes.h"
#include "core/text.h"
#include "signal/tracking/pace.h"

namespace heavyspot {
namespace {

Phasor vector_near(const SweepVectors& sweep, Index channel, Speed speed) {
  Phasor sum;
  int count = 0;
  for (Index k = 0; k < std::ssize(sweep.turns); ++k) {
    if (std::abs(sweep.turns[k].speed / speed.si - 1) > 0.1) continue;
    sum += sweep.vectors(k, channel);
    ++count;
  }
  if (count > 0) return sum / (1.0 * count);
  throw CannotAnswer(
      code::speed_mismatch,
      fmt::format("no turn is near the slow-roll speed of {:.0f} rpm: the slowest is at {:.0f} rpm",
                  rpm(speed), rpm({std::ranges::min(sweep.turns, {}, &SweepPoint::speed).speed})));
}

std::optional<Phasor> slow_roll_of(const SweepVectors& sweep, Index c, const Channel& channel,
                                   const SlowRoll& wanted) {
  if (!wanted.is_subtracted) return std::nullopt;
  if (wanted.speed) return vector_near(sweep, c, *wanted.speed);
  const auto unit = find_sensor_unit(channel.unit);
  const bool is_dynamic =
      unit && (unit->dimension == Dimension::velocity || unit->dimension == Dimension::acceleration ||
               unit->dimension == Dimension::force);
  return is_dynamic ? std::nullopt : slow_roll_vector(sweep, c);
}

void keep_highest(const std::vector<BodePoint>& curve, double least, double most, BodePoint& highest) {
  for (const BodePoint& point : curve) {
    if (point.speed >= least && point.speed <= most && std::abs(point.vector) >= std::abs(highest.vector))
      highest = point;
  }
}

BodeLeg bode_leg(const SweepVectors& sweep) {
  BodeLeg leg{sweep.is_rising(), std::vector<std::vector<BodePoint>>(sweep.vectors.cols())};
  for (const Window& window : Pace(sweep.turns).windows(peak_keeping_width)) {
    const double speed = window.mean([&](Index k) { return sweep.turns[k].speed; });
    for (Index c = 0; c < sweep.vectors.cols(); ++c)
      leg.curves[c].push_back({speed, window.mean([&](Index k) { return sweep.vectors(k, c); })});
  }
  const std::vector<SweptMode> modes = find_swept_modes(sweep);
  for (std::size_t m = 0; m < modes.size(); ++m) {
    const double speed = modes[m].speed;
    const double least = std::max(0.8 * speed, m > 0 ? (modes[m - 1].speed + speed) / 2 : 0);
    const double most =
        std::min(1.2 * speed, m + 1 < modes.size() ? (modes[m + 1].speed + speed) / 2 : HUGE_VAL);
    BodeResonance& found = leg.resonances.emplace_back(BodeResonance{speed, modes[m].damping_ratio});
    for (const auto& curve : leg.curves)
      keep_highest(curve, least, most, found.peaks.emplace_back(BodePoint{speed}));
  }
  return leg;
}

std::pair<double, double> speeds_covered(const Bode& bode) {
  std::pair range{HUGE_VAL, 0.0};
  for (const BodeLeg& leg : bode.legs) {
    for (const BodePoint& point : leg.curves[0])
      range = {std::min(range.first, point.speed), std::max(range.second, point.speed)};
  }
  return range;
}

}  // namespace

Bode make_bode(const Track& track, std::vector<Channel> channels, const SlowRoll& slow_roll) {
  if (channels.empty())
    throw BadInput(code::bad_file, "the key-phase is the only channel: record a sensor with it");
  SweepVectors sweep = sweep_vectors(track);
  Bode bode{std::move(channels)};
  for (Index c = 0; c < sweep.vectors.cols(); ++c) {
    bode.slow_roll.push_back(slow_roll_of(sweep, c, bode.channels[c], slow_roll));
    sweep.vectors.col(c).array() -= bode.slow_roll.back().value_or(0);
  }
  for (const SweepVectors& leg : legs_of(sweep)) bode.legs.push_back(bode_leg(leg));
  std::erase_if(bode.legs, [](const BodeLeg& leg) { return leg.curves[0].empty(); });
  if (!bode.legs.empty()) return bode;
  const auto [least, most] = std::ranges::minmax(sweep.turns, {}, &SweepPoint::speed);
  throw CannotAnswer(
      code::not_enough_data,
      fmt::format(
          "{} turns between {:.0f} and {:.0f} rpm are no sweep: record a run-up or a coast-down, or use "
          "'heavyspot vectors' for one speed",
          sweep.turns.size(), rpm({least.speed}), rpm({most.speed})));
}

std::optional<double> PeakChange::fall() const {
  return before.vector == 0.0 ? std::nullopt
                              : std::optional(1 - std::abs(after.vector) / std::abs(before.vector));
}

void compare_with(Bode after, BodeStudy& study) {
  const Bode& before = study.before;
  const auto is_same = [](const Channel& a, const Channel& b) {
    return a.name == b.name && a.unit == b.unit;
  };
  if (!std::ranges::equal(before.channels, after.channels, is_same))
    throw BadInput(code::bad_value,
                   "the two recordings differ in their channels or units: save both in the same way");
  const auto first = speeds_covered(before);
  const auto second = speeds_covered(after);
  const double least = std::max(first.first, second.first);
  const double most = std::min(first.second, second.second);
  if (least >= most)
    throw CannotAnswer(code::speed_mismatch,
                       "the two recordings have no speeds in common: record the same sweep again");
  if (most - least < 0.8 * (first.second - first.first)) {
    study.warnings.push_back(
        {code::speed_mismatch,
         fmt::format("the peaks are compared only from {:.0f} to {:.0f} rpm, which both recordings cover",
                     rpm({least}), rpm({most}))});
  }
  study.changes.resize(before.channels.size());
  for (std::size_t c = 0; c < study.changes.size(); ++c) {
    for (const BodeLeg& leg : before.legs) keep_highest(leg.curves[c], least, most, study.changes[c].before);
    for (const BodeLeg& leg : after.legs) keep_highest(leg.curves[c], least, most, study.changes[c].after);
  }
  study.after = std::move(after);
}

}  // namespace heavyspot
