#include "formats/delimited/read.h"

#include <cmath>

#include "formats/delimited/roles.h"
#include "formats/delimited/row_reader.h"
#include "signal/recording.h"
#include "signal/time_stamps.h"

namespace heavyspot::delimited {
namespace {

constexpr std::size_t frames_a_block = 4000;  // Not a power of two, so that channels do not share cache sets.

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

  RowReader rows(dialect, head);
  std::vector<std::shared_ptr<Block>> blocks;
  std::vector<double> stamps_s;
  std::vector<double> values(dialect.fields.size());
  std::size_t filled = frames_a_block;
  for (; rows.next(values); ++filled) {
    if (filled == frames_a_block) {
      progress("Reading", 1 - static_cast<double>(rows.bytes_left()) / text.size());
      blocks.push_back(std::make_shared<Block>(roles.channels.size(), frames_a_block));
      filled = 0;
    }
    for (std::size_t c = 0; c < roles.channels.size(); ++c) {
      blocks.back()->channel(c)[filled] = static_cast<float>(values[roles.channels[c]]);
    }
    if (roles.time) stamps_s.push_back(values[*roles.time] * roles.seconds_a_unit);
  }
  Warnings warnings = head.warnings;
  append(warnings, rows.warnings());
  if (blocks.empty()) throw BadInput(code::bad_file, warnings.back().message);
  blocks.back()->frames = filled;

  if (roles.time && dialect.fields[*roles.time].is_clock) carry_over_midnight(stamps_s);
  const std::vector<double> exact_s = options.stamps_are_exact ? stamps_s : std::vector<double>();
  TimeBase base = time_base_of(std::move(stamps_s));
  if (options.stamps_are_exact) base.times_s = exact_s;
  append(warnings, base.warnings);
  layout.rate_hz = base.rate_hz ? base.rate_hz : head.rate_hz ? head.rate_hz : options.rate_hz;
  for (std::size_t b = 0; b < blocks.size() && !base.times_s.empty(); ++b) {
    const auto first = base.times_s.begin() + b * frames_a_block;
    blocks[b]->times_s.assign(first, first + blocks[b]->frames);
  }
  return {std::make_unique<Recording>(std::move(layout), std::vector<BlockPtr>(blocks.begin(), blocks.end())),
          std::move(warnings)};
}

}  // namespace heavyspot::delimited
