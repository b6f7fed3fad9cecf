#include "signal/keyphase/quality.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/statistics.h"
#include "core/text.h"

namespace heavyspot {
namespace {

/// A sine takes a sixth of its period or more to rise.
constexpr double abrupt_share = 0.13;

double rise_share(const Pulse& pulse) { return pulse.rise_s / (pulse.before_s + pulse.after_s); }

template <class Measure>
std::vector<double> over_pulses(const Marks& marks, const Measure& measure) {
  std::vector<double> values;
  for (const TurnMark& mark : marks.turns) {
    if (mark.pulse) values.push_back(measure(*mark.pulse));
  }
  return values;
}

std::vector<double> pulse_heights(const Marks& marks) {
  return over_pulses(marks, [](const Pulse& pulse) { return pulse.height; });
}

/// Those of `times_s` that lie within a counted turn.
std::vector<double> within_turns(const std::vector<double>& times_s, const std::vector<TurnMark>& turns) {
  std::vector<double> within;
  for (const double time_s : times_s) {
    const auto after = std::ranges::lower_bound(turns, time_s, {}, &TurnMark::time_s);
    if (after != turns.end() && after->follows_on) within.push_back(time_s);
  }
  std::ranges::sort(within);
  return within;
}

/// "2 stray pulses left out (at 0.412, 1.730 s)"
std::string counted_places(const std::vector<double>& times_s, std::string_view thing,
                           std::string_view done) {
  const std::size_t shown = std::min<std::size_t>(times_s.size(), 5);
  return fmt::format("{} {}{} {} (at {:.3f} s{})", times_s.size(), thing, times_s.size() == 1 ? "" : "s",
                     done, fmt::join(times_s.begin(), times_s.begin() + shown, ", "),
                     shown < times_s.size() ? " and later" : "");
}

bool is_mains_hum(const PulseShape& shape) {
  const auto near = [&](double hertz) { return std::abs(hertz * shape.period_s - 1) < 0.005; };
  return !shape.is_abrupt() && (near(50) || near(60));
}

}  // namespace

std::optional<MarkEdge> PulseShape::mark_edge() const {
  if (std::abs(after_share - 0.5) < 0.08) return std::nullopt;
  return after_share < 0.5 ? MarkEdge::leading : MarkEdge::trailing;
}

bool PulseShape::is_abrupt() const { return rise_share < abrupt_share; }

Marks without_pickup(const Marks& marks) {
  const std::vector<double> heights = pulse_heights(marks);
  const double tall = heights.empty() ? 0 : quantile(heights, 1 - 2.5 / std::max<double>(heights.size(), 3));
  Marks kept{.unmatched_heights = marks.unmatched_heights, .has_index = marks.has_index};
  kept.turns.reserve(marks.turns.size());
  bool is_real = false;
  for (const TurnMark& mark : marks.turns) {
    const bool follows_real = is_real;
    if (mark.pulse) is_real = mark.pulse->height >= tall / (rise_share(*mark.pulse) < abrupt_share ? 25 : 4);
    if (is_real) kept.turns.push_back({mark.time_s, mark.follows_on && follows_real, mark.pulse});
  }
  kept.strays_s = within_turns(marks.strays_s, kept.turns);
  kept.missing_s = within_turns(marks.missing_s, kept.turns);
  return kept;
}

PulseShape pulse_shape(const Marks& marks) {
  const auto typical = [&](auto measure) { return median(over_pulses(marks, measure)); };
  std::vector<double> periods_s;
  // Over up to eight turns, so that the sampling of single edges matters less.
  for (std::size_t first = 0, i = 1; i < marks.turns.size(); ++i) {
    if (!marks.turns[i].follows_on) first = i;
    const std::size_t turns = std::min<std::size_t>(i - first, 8);
    if (turns > 0) periods_s.push_back((marks.turns[i].time_s - marks.turns[i - turns].time_s) / turns);
  }
  return {.threshold = typical([](const Pulse& p) { return p.threshold; }),
          .height = median(pulse_heights(marks)),
          .period_s = periods_s.empty() ? 0 : median(periods_s),
          .rise_share = typical(rise_share),
          .after_share = typical([](const Pulse& p) { return p.after_s / (p.before_s + p.after_s); })};
}

std::optional<std::string> keyphase_fault(const Marks& marks, std::string_view channel) {
  const std::string name = in_quotes(channel);
  const std::size_t found = pulse_heights(marks).size();
  if (found < 3 && marks.unmatched_heights.size() < 3) {
    return fmt::format("found {} pulses on {}, need 3: check the cable, the tach's aim and the trigger level",
                       found + marks.unmatched_heights.size(), name);
  }
  const double height = found > 0 ? median(pulse_heights(marks)) : 0;
  const std::size_t unmatched =
      std::ranges::count_if(marks.unmatched_heights, [&](float h) { return h > height / 2; });
  if (found < 3 || unmatched > found) {
    return fmt::format(
        "{} holds no regular train of pulses: check the cable, and mask anything shiny but the "
        "mark. If the shaft has several marks, give the pulses a turn",
        name);
  }
  if (3 * std::ranges::count_if(marks.turns, [](const TurnMark& mark) { return !mark.pulse; }) >
      std::ssize(marks.turns)) {
    return fmt::format(
        "over a third of the pulses on {} are missing: move the tach closer, widen the mark or sample faster",
        name);
  }
  if (is_mains_hum(pulse_shape(marks))) {
    return fmt::format("{} holds mains hum and no pulses: check the cable and the tach's supply", name);
  }
  return std::nullopt;
}

Warnings keyphase_warnings(const Marks& marks, std::string_view channel) {
  const std::string name = in_quotes(channel);
  std::vector<double> breaks_s;
  for (std::size_t i = 1; i < marks.turns.size(); ++i) {
    if (!marks.turns[i].follows_on) breaks_s.push_back(marks.turns[i - 1].time_s);
  }
  std::vector<std::string> repairs;
  if (!marks.strays_s.empty()) repairs.push_back(counted_places(marks.strays_s, "stray pulse", "left out"));
  if (!marks.missing_s.empty())
    repairs.push_back(counted_places(marks.missing_s, "missing pulse", "filled in"));
  if (!breaks_s.empty()) repairs.push_back(counted_places(breaks_s, "longer gap", "skipped"));

  Warnings warnings;
  if (!repairs.empty())
    warnings.push_back({code::keyphase_repaired, fmt::format("on {}, {}", name, fmt::join(repairs, "; "))});
  if (!pulse_shape(marks).is_abrupt()) {
    warnings.push_back(
        {code::keyphase_doubtful, fmt::format("{} is a smooth wave, not pulses: check that it is the tach "
                                              "and not a vibration channel or its crosstalk",
                                              name)});
  }
  if (!marks.has_index) {
    warnings.push_back(
        {code::keyphase_doubtful, fmt::format("the pulses of a turn on {} are all alike, so phase counts "
                                              "from an arbitrary one: make one mark wider",
                                              name)});
  }
  return warnings;
}

}  // namespace heavyspot
