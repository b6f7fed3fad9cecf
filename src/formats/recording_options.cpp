#include "formats/recording_options.h"

#include "core/errors.h"
#include "core/text.h"
#include "core/units.h"

namespace heavyspot {
namespace {

double parse_time_in_record(std::string_view typed) {
  const double seconds = parse_measure(typed, Dimension::time).si();
  if (seconds >= 0) return seconds;
  throw BadInput(code::bad_value, in_quotes(typed) + " is negative: count from the first sample");
}

}  // namespace

std::string RecordingChoice::flag() const { return "--" + replace_all(key, "_", "-"); }

const std::vector<RecordingChoice>& recording_choices() {
  using Typed = std::string_view;
  using Options = RecordingOptions;
  constexpr auto add_group = [](Typed typed, Options& to) { to.groups.emplace_back(typed); };
  static const std::vector<RecordingChoice> choices{
      {"group", "Which group or segment of a TDMS, UFF or LVM file; may be repeated", add_group, true},
      {"variable", "Which variable of a MAT file, such as \"data{2}\"; may be repeated", add_group, true},
      {"sheet", "Which sheet of a workbook; may be repeated", add_group, true},
      {"only", "Read only this channel; may be repeated",
       [](Typed typed, Options& to) { to.only.emplace_back(typed); }, true},
      {"from", "Leave out what comes before this time in the record: \"2 s\"",
       [](Typed typed, Options& to) { to.from_s = parse_time_in_record(typed); }},
      {"to", "Leave out what comes from this time on",
       [](Typed typed, Options& to) { to.to_s = parse_time_in_record(typed); }},
      {"rate", "Samples a second, for a file with no time base: \"2560 Hz\"",
       [](Typed typed, Options& to) { to.rate_hz = parse_positive(typed, Dimension::frequency); }},
      {"time_column", "The column of times, by name or number; found if left out",
       [](Typed typed, Options& to) { to.time_column = typed; }},
      {"interval_column", "The column that holds the time from each sample to the one before",
       [](Typed typed, Options& to) { to.interval_column = typed; }},
      {"time_unit", "Of either column, if its heading has none: s, ms, us or ns",
       [](Typed typed, Options& to) { to.seconds_a_unit = parse_unit(typed, Dimension::time).in_si; }}};
  return choices;
}

}  // namespace heavyspot
