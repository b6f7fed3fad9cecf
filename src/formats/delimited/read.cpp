#include "formats/delimited/read.h"

#include <cmath>

#include "formats/delimited/body.h"
#include "signal/recording.h"
#include "signal/time_stamps.h"

namespace heavyspot::delimited {
namespace {

/// A wall clock that passes midnight keeps counting.
void carry_over_midnight(std::vector<double>& stamps_s) {
  constexpr double day_s = 86400;
  for (std::size_t i = 1; i < stamps_s.size(); ++i)
    stamps_s[i] += day_s * std::round((stamps_s[i - 1] - stamps_s[i]) / day_s);
}

Layout layout_of(const Head& head, const Roles& roles) {
  Layout layout;
  for (const std::size_t field : roles.channels) {
    Channel& channel = layout.channels.emplace_back(head.headings[field]);
    if (channel.name.empty()) channel.name = std::to_string(layout.channels.size());
  }
  if (layout.channels.empty())
    throw BadInput(code::bad_file, "there is a time column but no channel beside it");
  return layout;
}

}  // namespace

OpenRecording read(std::string_view text, const RecordingOptions& options, const Progress& progress) {
  const Dialect dialect = find_dialect(text);
  const Head head = read_head(text, dialect);
  const Roles roles = find_roles(dialect, head);
  Layout layout = layout_of(head, roles);

  auto [block, stamps_s, warnings] = read_body(dialect, head, roles, progress);
  if (block->frames == 0) throw BadInput(code::bad_file, warnings.back().message);
  append(warnings, head.warnings);

  if (roles.time && dialect.fields[*roles.time].is_clock) carry_over_midnight(stamps_s);
  const std::vector<double> exact_s = options.stamps_are_exact ? stamps_s : std::vector<double>();
  TimeBase base = time_base_of(std::move(stamps_s));
  if (options.stamps_are_exact) base = {.rate_hz = base.rate_hz, .times_s = exact_s};
  append(warnings, base.warnings);
  layout.rate_hz = base.rate_hz ? base.rate_hz : head.rate_hz ? head.rate_hz : options.rate_hz;
  block->times_s = std::move(base.times_s);
  return {std::make_unique<Recording>(std::move(layout), std::vector<BlockPtr>{block}), std::move(warnings)};
}

}  // namespace heavyspot::delimited
