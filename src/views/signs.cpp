#include "views/signs.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/statistics.h"
#include "signal/tracking/steady_vector.h"

namespace heavyspot::views {
namespace {

using enum Sign::Weight;

/// For a measure that speaks against unbalance as it grows.
Sign::Weight weigh(double value, double doubts_from, double contradicts_from) {
  return value >= contradicts_from ? contradicts : value >= doubts_from ? doubts : supports;
}

std::string percent(double share) {
  return share > 9.99 ? "over 999 %" : fmt::format("{:.0f} %", 100 * share);
}

double over_first(double amplitude, const OrderLines& orders) {
  return amplitude / std::max({orders.amplitude(1), 1e-3 * amplitude, 1e-300});
}

/// Radians rms between groups of eight turns, which are short enough to catch a beat in a long record.
double wander_of(const Track& track, std::span<const std::size_t> turns, std::size_t signal) {
  const std::size_t group = std::clamp<std::size_t>(turns.size() / 8, 2, 8);
  const std::size_t groups = turns.size() / group;
  const Phasor mean = mean_vector(track, turns, signal).first;
  double squares = 0;
  for (std::size_t g = 0; g < groups; ++g)
    squares +=
        square(std::arg(mean_vector(track, turns.subspan(g * group, group), signal).first * std::conj(mean)));
  return std::sqrt(squares / (groups - 1));
}

std::optional<std::size_t> place_in(const Bode& sweep, const Subject& subject, std::size_t signal) {
  const Channel& channel = subject.source->layout().channels[subject.signals[signal].index];
  const auto same = std::ranges::find_if(sweep.channels, [&](const Channel& other) {
    return other.name == channel.name && other.unit == channel.unit;
  });
  return same == sweep.channels.end() ? std::nullopt : std::optional(same - sweep.channels.begin());
}

/// 1X at the running speed over 1X at 0.85 of it, less the growth of the unbalance force and of the sensor's
/// reading. A sweep that ends at the running speed shows no peak there, but it does show this rise.
std::optional<Phasor> rise_to_speed(const Bode& sweep, const Subject& subject, std::size_t signal,
                                    Speed speed) {
  const auto channel = place_in(sweep, subject, signal);
  if (!channel) return std::nullopt;
  const int power =
      2 +
      derivatives_between(Dimension::length, subject.signals[signal].calibration.unit.dimension).value_or(2);
  for (const BodeLeg& leg : sweep.legs) {
    const auto near = [&](double wanted) {
      const BodePoint point = std::ranges::min(
          leg.curves[*channel], {}, [&](const BodePoint& each) { return std::abs(each.speed - wanted); });
      return std::abs(point.speed / wanted - 1) < 0.05
                 ? std::optional(point.vector / std::pow(point.speed, power))
                 : std::nullopt;
    };
    const auto top = near(speed.si);
    const auto below = near(0.85 * speed.si);
    if (top && below && *below != 0.0) return *top / *below;
  }
  return std::nullopt;
}

}  // namespace

bool OrderLines::is_between_orders(const Peak& peak) const {
  const double order = peak.at / first;
  return order > 0.1 && std::abs(order - std::round(order)) > std::max(step, order * half_width);
}

double OrderLines::amplitude(double order) const {
  const std::vector<double>& all = lines.amplitudes;
  const double centre = order * first / step;
  const auto between = [&](double reach) {
    const auto line = [&](double at) {
      return all.begin() + std::clamp<long>(std::lround(at), 0, std::ssize(all));
    };
    return std::vector(line(centre - reach), line(centre + reach + 1));
  };
  const double reach = std::max(std::min(2.0, std::floor(0.4 / step)), order * half_width / step);
  const std::vector<double> near = between(reach);
  if (near.empty()) return 0;
  const std::vector<double> around = between(0.5 / step);
  const double noise = around.size() > 2 * near.size() ? median(around) : 0;
  double power = 0;
  for (const double line : near) power += square(line) - square(noise);
  // A neighbour's tone spills into those lines.
  for (const Peak& peak : lines.peaks) {
    if (!is_between_orders(peak) || std::abs(peak.at / step - centre) > reach + 2) continue;
    for (std::size_t k = 0; k < near.size(); ++k)
      power -=
          square(peak.amplitude * taper_gain(Taper::hann, std::round(centre - reach) + k - peak.at / step));
  }
  return std::sqrt(std::max(power, 0.0) / noise_lines(Taper::hann));
}

double OrderLines::rms() const {
  double power = 0;
  for (auto k = static_cast<std::size_t>(std::ceil(lowest / step)); k < lines.amplitudes.size(); ++k)
    power += square(lines.amplitudes[k]) / 2;
  return std::sqrt(power / noise_lines(Taper::hann));
}

Sign share_sign(const OrderLines& orders) {
  const double share =
      orders.rms() > 0 ? std::min(1.0, orders.amplitude(1) / std::numbers::sqrt2 / orders.rms()) : 0;
  return {"1x-share", share, weigh(1 - share, 0.3, 0.6),
          fmt::format("1X is {} of the rms, so balancing can take off {} at most", percent(share),
                      percent(1 - std::sqrt(1 - square(share)))),
          "Much of the vibration is not at 1X, and balancing will leave that part."};
}

Sign harmonics_sign(const OrderLines& orders) {
  if (orders.lines.amplitudes.size() * orders.step < 2.3)
    return {"harmonics", std::nullopt, unknown, "the record does not reach 2X",
            "Record at a higher rate to see harmonics."};
  double power = 0;
  int in_a_row = 0;
  for (int order = 3; order <= 10; ++order) {
    power += square(orders.amplitude(order));
    in_a_row += over_first(orders.amplitude(order), orders) > 0.1 ? 1 : 0;
  }
  const double second = over_first(orders.amplitude(2), orders);
  const double higher = over_first(std::sqrt(power), orders);
  const double together = std::hypot(second, higher);
  return {"harmonics", together, weigh(together, in_a_row >= 4 ? 0 : 0.5, 1),
          fmt::format("2X is {} of 1X, and 3X to 10X together {}", percent(second), percent(higher)),
          second >= higher
              ? "Strong 2X suggests misalignment, a bent or cracked shaft, or an oval probe track: check "
                "the alignment first."
              : "A row of harmonics suggests looseness or a rub, and a single one the passing of blades: "
                "check bolts, fits and clearances first."};
}

Sign other_tone_sign(const OrderLines& orders, Speed speed) {
  const auto peak = std::ranges::find_if(orders.lines.peaks,
                                         [&](const Peak& each) { return orders.is_between_orders(each); });
  if (peak == orders.lines.peaks.end())
    return {"other-tones", 0, supports, "no tone stands out between the orders"};
  const double order = peak->at / orders.first;
  const double share = over_first(peak->amplitude, orders);
  const bool is_fraction =
      std::abs(std::remainder(order, 0.5)) < 0.012 || std::abs(std::remainder(order, 1.0 / 3)) < 0.008;
  const char* cause =
      is_fraction ? "A tone at a half or a third of an order suggests looseness or a rub."
      : order > 0.38 && order < 0.49
          ? "A tone just under 0.5X suggests oil whirl in sleeve bearings, or else a resonance that rings."
      : order < 1
          ? "A tone below 1X suggests a resonance that rings, a belt, a bearing's cage or another machine."
          : "A tone between the orders suggests a rolling bearing, the electrical supply or another machine.";
  return {"other-tones", share,
          is_fraction || order < 0.5 ? weigh(share, is_fraction ? 0.15 : 0.25, 1) : weigh(share, 0.5, 2),
          fmt::format("a tone at {:.2f}X ({:.1f} Hz) is {} of 1X", order, order * speed.si / two_pi,
                      percent(share)),
          cause};
}

Sign phase_sign(const Subject& subject, std::size_t signal) {
  if (!subject.track)
    return {"phase", std::nullopt, unknown, "there is no key-phase",
            "Record a tach too: only it tells 1X from a neighbour's tone."};
  if (!subject.steady->is_held)
    return {"phase", std::nullopt, unknown, "the speed was not held", "Hold one speed for 30 turns or more."};
  const double wander = degrees(wander_of(*subject.track, subject.steady->turns, signal));
  return {"phase", wander, weigh(wander, 10, 30),
          fmt::format("the phase of 1X wanders by {:.1f}° rms", wander),
          "A wandering phase suggests looseness, a rub, warming up, or a neighbour at nearly the same speed: "
          "weights "
          "will not repeat until it is steady."};
}

Sign resonance_sign(const Subject& subject, std::size_t signal, Speed speed, const Background& background) {
  const std::string advice =
      "A resonance magnifies a small unbalance, and makes the phase depend on the speed: hold the speed "
      "closely when "
      "balancing, or move the resonance.";
  std::vector<Speed> criticals = background.criticals;
  for (const BodeLeg& leg : background.sweep ? background.sweep->legs : std::vector<BodeLeg>()) {
    for (const BodeResonance& resonance : leg.resonances) criticals.push_back({resonance.speed});
  }
  const auto margin = [&](Speed critical) { return std::abs(critical.si / speed.si - 1); };
  const auto nearest = std::ranges::min_element(criticals, {}, margin);
  const auto slope = subject.track && subject.steady->is_held
                         ? change_with_speed(*subject.track, speed, signal)
                         : std::nullopt;
  if (slope && (nearest == criticals.end() || margin(*nearest) >= 0.15)) {
    // At a resonance the vector changes by 1/ζ of itself for each share of speed; far from one, by 2 to 4.
    const Phasor vector = mean_vector(*subject.track, subject.steady->turns, signal).first;
    const double change = std::abs(*slope * speed.si / vector);
    if (change > 8) {
      return {
          "resonance", std::nullopt, doubts,
          fmt::format("1X changes by {:.0f} % for each 1 % of speed, as it does near a resonance", change),
          advice};
    }
  }
  const auto rise =
      background.sweep ? rise_to_speed(*background.sweep, subject, signal, speed) : std::nullopt;
  // A critical 15 % above the speed gives a rise of 1.86.
  if (rise && (nearest == criticals.end() || margin(*nearest) >= 0.15) &&
      (std::abs(*rise) > 1.8 || std::abs(std::arg(*rise)) > radians(30))) {
    return {"resonance", std::nullopt, doubts,
            fmt::format("over the last 15 % of speed, 1X grows {:.1f} times as much as unbalance explains "
                        "and turns by {:.0f}°, as it does near a resonance",
                        std::abs(*rise), std::abs(degrees(std::arg(*rise)))),
            advice};
  }
  if (nearest != criticals.end()) {
    return {"resonance", margin(*nearest), margin(*nearest) < 0.15 ? doubts : supports,
            fmt::format("the nearest known critical speed, {:.0f} rpm, is {} away", rpm(*nearest),
                        percent(margin(*nearest))),
            advice};
  }
  if (rise) {
    return {"resonance", std::nullopt, supports,
            fmt::format("the sweep shows no resonance up to {:.0f} rpm", rpm(speed))};
  }
  return {"resonance", std::nullopt, unknown,
          background.sweep ? "the sweep does not pass through the speeds just below this one"
                           : "one speed cannot show a resonance",
          "To rule out a resonance, record a coast-down and give it with --sweep, or give --critical."};
}

std::optional<Sign> runout_sign(const Subject& subject, std::size_t signal, double first_order,
                                const Background& background) {
  const Signal& own = subject.signals[signal];
  if (!background.sweep || !own.is(Dimension::length) || first_order == 0) return std::nullopt;
  const auto channel = place_in(*background.sweep, subject, signal);
  if (!channel || !background.sweep->slow_roll[*channel]) return std::nullopt;
  const double share = std::abs(*background.sweep->slow_roll[*channel] * own.gain()) / first_order;
  return Sign{"runout", share, weigh(share, 0.5, HUGE_VAL),
              fmt::format("1X at slow roll is {} of that at speed", percent(share)),
              "What is there at slow roll is runout or a bow, not unbalance: subtract it before balancing."};
}

}  // namespace heavyspot::views
