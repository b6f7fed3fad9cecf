#include "formats/delimited/roles.h"

#include <algorithm>
#include <array>

#include "core/text.h"
#include "signal/channel_names.h"

namespace heavyspot::delimited {
namespace {

/// The first values of each field.
std::vector<std::vector<double>> first_values(const Dialect& dialect, std::string_view body) {
  std::vector<std::vector<double>> values(dialect.fields.size());
  for (int line = 0; line < 100 && !body.empty(); ++line) {
    const Cells row = split_cells(take_line(body), dialect.separator);
    if (!dialect.is_whole(row)) continue;
    for (std::size_t f = 0; f < values.size(); ++f) values[f].push_back(*dialect.fields[f].value_in(row));
  }
  return values;
}

double mean_step(const std::vector<double>& values) {
  return values.size() > 1 ? (values.back() - values.front()) / (values.size() - 1) : 0;
}

bool every_step(const std::vector<double>& values, double least, double most) {
  return values.size() > 2 && std::ranges::adjacent_find(values, [&](double a, double b) {
                                return b - a < least || b - a > most;
                              }) == values.end();
}

/// Whether a column climbs by even steps, and is still doing so in the table's last rows.
bool runs_like_a_clock(const std::vector<double>& first, const std::vector<double>& last) {
  const double step = mean_step(first);
  const auto is_even = [&](const std::vector<double>& values) {
    return every_step(values, step / 3, step * 3);
  };
  return step > 0 && is_even(first) && (last.size() < 3 || (is_even(last) && last.back() >= first.back()));
}

std::optional<Unit> time_unit(const Channel& heading) {
  if (!heading.unit.empty()) return find_unit(heading.unit, Dimension::time);
  const auto words = words_of(heading.name);
  return words.empty() ? std::nullopt : find_unit(words.back(), Dimension::time);
}

bool is_named_time(const Channel& heading) {
  static constexpr std::array names{"time", "timestamp", "zeit",    "temps", "tiempo", "tempo",
                                    "tijd", "czas",      "elapsed", "时间",  "時間"};
  if (find_sensor_unit(heading.unit)) return false;
  const auto words = words_of(split_heading(heading.name).name);
  if (words.empty() || (words.size() == 1 && time_unit(heading))) return time_unit(heading).has_value();
  if (words[0] == "t" && (words.size() == 1 || time_unit(heading))) return true;
  return std::ranges::find_first_of(words, names) != words.end();
}

/// Whether a column could be time, however its stamps are rounded or jittered. A sensor may be called "S" or
/// "T".
bool never_falls_back(const std::vector<double>& values) {
  constexpr std::size_t jitter = 10;
  for (std::size_t i = jitter; i < values.size(); ++i) {
    if (values[i] < values[i - jitter]) return false;
  }
  return true;
}

/// With no unit stated, a step of a hundredth or less can only be seconds; a longer one may be milliseconds.
std::optional<double> seconds_a_unit(const Channel& heading, const std::vector<double>& values) {
  if (const auto unit = time_unit(heading)) return unit->in_si;
  const bool is_unix_milliseconds = values.front() > 1e12 && values.front() < 1e13;
  if (is_unix_milliseconds) return 1e-3;
  return mean_step(values) < 0.0102 ? std::optional(1.0) : std::nullopt;
}

}  // namespace

Roles find_roles(const Dialect& dialect, const Head& head) {
  const auto first = first_values(dialect, head.body);
  std::string_view tail =
      head.body.substr(head.body.size() - std::min(head.body.size(), 200 * dialect.columns));
  take_line(tail);
  const auto last = first_values(dialect, tail);

  Roles roles;
  std::vector<std::size_t> times;
  for (std::size_t f = 0; f < dialect.fields.size(); ++f) {
    const Channel& heading = head.headings[f];
    const bool climbs = !find_sensor_unit(heading.unit) && runs_like_a_clock(first[f], last[f]);
    const bool comes_first = times.empty() && roles.channels.empty();
    const bool advances = never_falls_back(first[f]) && never_falls_back(last[f]);
    if (dialect.fields[f].is_clock ||
        (is_named_time(heading) && (advances || find_unit(heading.unit, Dimension::time))) ||
        (climbs && time_unit(heading))) {
      times.push_back(f);
    } else if (climbs && every_step(first[f], 1, 1)) {
      continue;
    } else {
      (climbs && comes_first ? times : roles.channels).push_back(f);
    }
  }
  // Of several time columns, a count of seconds is finer than a wall clock.
  std::stable_partition(times.begin(), times.end(),
                        [&](std::size_t f) { return !dialect.fields[f].is_clock; });
  for (const std::size_t f : times) {
    const auto seconds = dialect.fields[f].is_clock ? 1.0 : seconds_a_unit(head.headings[f], first[f]);
    if (!seconds) continue;
    roles.time = f;
    roles.seconds_a_unit = *seconds;
    break;
  }
  return roles;
}

}  // namespace heavyspot::delimited
