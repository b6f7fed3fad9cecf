#include "formats/columns/roles.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/errors.h"
#include "core/text.h"
#include "signal/channel_names.h"

namespace heavyspot::columns {
namespace {

double mean_step(const std::vector<double>& values) {
  return values.size() > 1 ? (values.back() - values.front()) / (values.size() - 1) : 0;
}

bool every_step(const std::vector<double>& values, double least, double most) {
  return values.size() > 2 && std::ranges::adjacent_find(values, [&](double a, double b) {
                                return !(b - a >= least && b - a <= most);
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
  if (words.empty()) return std::nullopt;
  const auto last = find_unit(words.back(), Dimension::time);
  return last || !words[0].ends_with("seconds") ? last : find_unit(words[0], Dimension::time);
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

std::optional<double> seconds_a_unit(const ColumnEnds& column, const RecordingOptions& options) {
  if (column.is_clock) return 1;
  const auto unit = time_unit(column.heading);
  if (unit && options.seconds_a_unit && unit->in_si != *options.seconds_a_unit) {
    throw BadInput(code::bad_value, fmt::format("column {} is in {}: leave the time unit out",
                                                in_quotes(column.heading.name), unit->symbol));
  }
  if (unit) return unit->in_si;
  if (options.seconds_a_unit) return options.seconds_a_unit;
  const double first = column.first.front();
  for (const double ticks_a_second : {1e3, 1e6, 1e9}) {
    const bool is_unix_time = first > 1e9 * ticks_a_second && first < 1e10 * ticks_a_second;
    if (is_unix_time) return 1 / ticks_a_second;
  }
  const double step = options.interval_column ? column.first.back() : mean_step(column.first);
  return step < longest_bare_step ? std::optional(1.0) : std::nullopt;
}

enum class Kind { channel, time, count };

/// Such as "t2" or "t_tach", which could also be a temperature.
bool may_be_named_time(const Channel& heading) {
  const auto words = words_of(heading.name);
  return !words.empty() && words[0][0] == 't' &&
         words[0].find_first_not_of("0123456789", 1) == std::string::npos;
}

bool is_named_count(const Channel& heading) {
  static constexpr std::array names{"index", "idx", "sample", "samples", "count", "row", "n", "i", "k"};
  const auto words = words_of(heading.name);
  return std::ranges::find_first_of(words, names) != words.end();
}

Kind kind_of(const ColumnEnds& column, bool comes_first) {
  const auto& [heading, first, last, is_clock, is_timed, is_stated_time, is_own_array] = column;
  const bool climbs = !is_timed && !find_sensor_unit(heading.unit) && runs_like_a_clock(first, last);
  const bool advances = never_falls_back(first) && never_falls_back(last);
  if (is_clock || is_stated_time || (climbs && (time_unit(heading) || may_be_named_time(heading))) ||
      (is_named_time(heading) && (advances || find_unit(heading.unit, Dimension::time)))) {
    return Kind::time;
  }
  if (climbs && every_step(first, 1, 1))
    return !is_own_array || is_named_count(heading) ? Kind::count : Kind::channel;
  return climbs && comes_first && (!is_own_array || mean_step(first) < longest_bare_step) ? Kind::time
                                                                                          : Kind::channel;
}

}  // namespace

bool is_named_time(const Channel& heading) {
  static constexpr std::array names{"time",   "timestamp", "timestamps", "times", "tout",    "zeit", "temps",
                                    "tiempo", "tempo",     "tijd",       "czas",  "elapsed", "时间", "時間"};
  if (find_sensor_unit(heading.unit)) return false;
  const auto words = words_of(split_heading(heading.name).name);
  if (words.empty() || (words.size() == 1 && time_unit(heading))) return time_unit(heading).has_value();
  if (words.size() == 2 && words[0] == "in" && time_unit(heading)) return true;
  if (words[0] == "t" && (words.size() == 1 || time_unit(heading))) return true;
  return std::ranges::find_first_of(words, names) != words.end();
}

std::optional<std::size_t> stated_time_column(const std::vector<Channel>& headings,
                                              const RecordingOptions& options) {
  if (options.time_column && options.interval_column)
    throw BadInput(code::bad_value, "both a time column and an interval column are named: keep one");
  const auto& name = options.time_column ? options.time_column : options.interval_column;
  if (!name) return std::nullopt;
  Layout all{headings};
  for (std::size_t c = 0; c < headings.size(); ++c) {
    if (headings[c].name.empty()) all.channels[c].name = std::to_string(c + 1);
  }
  return at_place("the column of time", [&] { return find_channel(all, *name); });
}

Roles find_roles(const std::vector<ColumnEnds>& columns, const RecordingOptions& options) {
  Roles roles;
  std::vector<std::size_t> times;
  for (std::size_t c = 0; c < columns.size(); ++c) {
    const bool repeats_time =
        !times.empty() && columns[c].first.size() > 2 && columns[c].first == columns[times[0]].first;
    const Kind kind =
        repeats_time ? Kind::time : kind_of(columns[c], times.empty() && roles.channels.empty());
    if (kind != Kind::count) (kind == Kind::time ? times : roles.channels).push_back(c);
  }
  // Of several time columns, a count of seconds is finer than a wall clock.
  std::stable_partition(times.begin(), times.end(), [&](std::size_t c) { return !columns[c].is_clock; });
  for (const std::size_t c : times) {
    if ((options.time_column || options.interval_column) && !columns[c].is_stated_time) continue;
    if (const auto seconds = seconds_a_unit(columns[c], options)) return {c, *seconds, roles.channels};
    if (columns[c].is_stated_time) {
      throw BadInput(
          code::missing_key,
          fmt::format("the column of time holds values such as {:g} in no stated unit: add --time-unit "
                      "with s, ms, us or ns, or time_unit in a job",
                      columns[c].first.back()));
    }
  }
  return roles;
}

}  // namespace heavyspot::columns
