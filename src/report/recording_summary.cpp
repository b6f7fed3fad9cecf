#include "report/recording_summary.h"

#include <fmt/core.h>

#include "core/text.h"
#include "report/text_table.h"

namespace heavyspot {

std::string summary_text(const RecordingSummary& summary) {
  TextRows rows{{"No.", "Channel", "Unit", "Mean", "Min", "Max"}};
  for (const auto& [channel, mean, least, most] : summary.channels) {
    rows.push_back({std::to_string(rows.size()), channel.name, channel.unit, significant(mean, 4),
                    significant(least, 4), significant(most, 4)});
  }
  const std::string timing = summary.rate_hz ? fmt::format("at {:.6g} Hz, {} s", *summary.rate_hz,
                                                           significant(summary.frames / *summary.rate_hz))
                                             : "with no time base (give --rate)";
  return fmt::format("{} samples {}\n\n{}", summary.frames, timing, text_table(rows, 3));
}

Json summary_json(const RecordingSummary& summary) {
  Json channels = Json::array();
  for (const auto& [channel, mean, least, most] : summary.channels) {
    channels.push_back({{"name", channel.name},
                        {"unit", channel.unit},
                        {"samples", summary.frames},
                        {"rate_hz", or_null(summary.rate_hz)},
                        {"mean", mean},
                        {"min", least},
                        {"max", most}});
  }
  return {{"channels", channels}};
}

}  // namespace heavyspot
