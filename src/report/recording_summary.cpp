#include "report/recording_summary.h"

#include <fmt/core.h>

#include <utility>

#include "core/text.h"
#include "report/text_table.h"

namespace heavyspot {
namespace {

std::string part_text(const RecordingSummary& summary, std::size_t channels_before) {
  TextRows rows{{"No.", "Channel", "Unit", "Mean", "Min", "Max"}};
  for (const auto& [channel, mean, least, most] : summary.channels) {
    rows.push_back({std::to_string(channels_before + rows.size()), channel.name, channel.unit,
                    significant(mean, 4), significant(least, 4), significant(most, 4)});
  }
  const std::string timing = summary.rate_hz
                                 ? fmt::format("at {:.6g} Hz, {} s", *summary.rate_hz,
                                               significant(summary.frames / *summary.rate_hz))
                                 : "with no time base (give --rate, --time-column or --interval-column)";
  return fmt::format("{} samples {}\n\n{}", summary.frames, timing, text_table(rows, 3));
}

}  // namespace

std::string summary_text(const std::vector<RecordingSummary>& parts, const std::string& choice_key) {
  std::string text;
  std::size_t channels = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (!choice_key.empty() && i > 0 && parts[i].group != parts[i - 1].group) channels = 0;
    text += i > 0 ? "\n" : "";
    if (parts.front().group != parts.back().group) text += in_quotes(parts[i].group) + ": ";
    text += part_text(parts[i], std::exchange(channels, channels + parts[i].channels.size()));
  }
  if (choice_key.empty()) return text;
  return fmt::format("{}\nThese are separate recordings: choose one as with --{} \"{}\".\n", text, choice_key,
                     parts.front().group);
}

Json summary_json(const std::vector<RecordingSummary>& parts) {
  Json channels = Json::array();
  for (const RecordingSummary& summary : parts) {
    for (const auto& [channel, mean, least, most] : summary.channels) {
      channels.push_back({{"name", channel.name},
                          {"group", summary.group},
                          {"unit", channel.unit},
                          {"samples", summary.frames},
                          {"rate_hz", or_null(summary.rate_hz)},
                          {"mean", mean},
                          {"min", least},
                          {"max", most}});
    }
  }
  return {{"channels", channels}};
}

}  // namespace heavyspot
