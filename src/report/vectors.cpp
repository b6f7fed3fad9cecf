#include "report/vectors.h"

#include <fmt/core.h>

#include <cmath>

#include "core/text.h"
#include "report/text_table.h"
#include "signal/channel_names.h"

namespace heavyspot {
namespace {

std::string unit_of(const Channel& channel) {
  const auto unit = likely_unit(channel);
  return unit ? std::string(unit->symbol) : channel.unit;
}

std::string peak_label(const Channel& channel) { return std::string(trim(unit_of(channel) + " pk")); }

Polar lagging(const MeanVector& vector) { return to_meter(vector.first, Sense::lag); }

}  // namespace

std::string vectors_text(const VectorSurvey& survey) {
  TextRows rows{{"Channel", "1X", "Lag", "Scatter", "Wander", "1X share", "2X"}};
  for (std::size_t c = 0; c < survey.channels.size(); ++c) {
    const MeanVector& vector = survey.vectors[c];
    const std::string label = " " + peak_label(survey.channels[c]);
    rows.push_back({survey.channels[c].name, significant(lagging(vector).size, 4) + label,
                    show_angle(lagging(vector).angle_deg, 1),
                    vector.scatter ? "±" + significant(*vector.scatter, 2) : "-",
                    vector.scatter ? fmt::format("{:.1f}°", degrees(vector.phase_wander)) : "-",
                    fmt::format("{:.0f} %", 100 * vector.first_share()),
                    significant(std::abs(vector.second)) + label});
  }
  return fmt::format("{:.1f} rpm, over {} turns. Key-phase {}: {} pulses, {} edge through {}.\n\n{}",
                     rpm(survey.steady.speed), survey.steady.turns.size(), in_quotes(survey.keyphase.name),
                     survey.pulses, name_of(survey.edge, edge_names), significant(survey.pulse.threshold),
                     text_table(rows));
}

Json vectors_json(const VectorSurvey& survey) {
  Json channels = Json::array();
  for (std::size_t c = 0; c < survey.channels.size(); ++c) {
    const MeanVector& vector = survey.vectors[c];
    channels.push_back({{"name", survey.channels[c].name},
                        {"unit", unit_of(survey.channels[c])},
                        {"amplitude", lagging(vector).size},
                        {"phase_deg", lagging(vector).angle_deg},
                        {"scatter", or_null(vector.scatter)},
                        {"phase_wander_deg", degrees(vector.phase_wander)},
                        {"share_1x", vector.first_share()},
                        {"amplitude_2x", std::abs(vector.second)},
                        {"overall_rms", vector.rms}});
  }
  return {{"rpm", rpm(survey.steady.speed)},
          {"pulses", survey.pulses},
          {"turns_used", survey.steady.turns.size()},
          {"keyphase",
           {{"channel", survey.keyphase.name},
            {"edge", name_of(survey.edge, edge_names)},
            {"threshold", survey.pulse.threshold}}},
          {"channels", channels}};
}

CsvTable vectors_csv(const VectorSurvey& survey) {
  CsvTable table{.header{"time_s", "rpm"}};
  for (const Channel& channel : survey.channels) {
    const std::string_view name = split_heading(channel.name).name;
    table.header.push_back(fmt::format("{} amplitude [{}]", name, peak_label(channel)));
    table.header.push_back(fmt::format("{} lag [deg]", name));
    table.header.push_back(fmt::format("{} scatter [{}]", name, peak_label(channel)));
  }
  for (const TrendPoint& point : survey.trend) {
    auto& row = table.rows.emplace_back(std::vector<CsvTable::Cell>{point.time_s, rpm(point.speed)});
    for (const MeanVector& vector : point.vectors) {
      row.insert(row.end(), {lagging(vector).size, lagging(vector).angle_deg, vector.scatter.value_or(NAN)});
    }
  }
  return table;
}

Figure vectors_figure(const VectorSurvey& survey) {
  const Axis time{.label = "Time, s"};
  Panel speed{
      .x = time,
      .y{.label = "Speed, rpm"},
      .series{{.colour = Series::grey}, {.label = "turns used", .style = Series::Style::dots, .colour = 6}}};
  Panel amplitude{.x = time, .y{.label = "1X amplitude", .least = 0}};
  Panel phase{.x = time, .y{.label = "1X phase lag, degrees", .least = 0, .most = 360, .tick_step = 90}};
  for (const TrendPoint& point : survey.trend) {
    speed.series[0].points.push_back({point.time_s, rpm(point.speed)});
    if (point.is_used) speed.series[1].points.push_back(speed.series[0].points.back());
  }
  for (std::size_t c = 0; c < survey.channels.size(); ++c) {
    const Channel& channel = survey.channels[c];
    const int colour = static_cast<int>(c);
    amplitude.series.push_back(
        {.label = fmt::format("{}, {}", split_heading(channel.name).name, peak_label(channel)),
         .colour = colour});
    phase.series.push_back({.style = Series::Style::dots, .colour = colour});
    for (const TrendPoint& point : survey.trend) {
      amplitude.series.back().points.push_back({point.time_s, lagging(point.vectors[c]).size});
      phase.series.back().points.push_back({point.time_s, lagging(point.vectors[c]).angle_deg});
    }
  }
  return {.title = "1X through the record", .panels{speed, amplitude, phase}};
}

}  // namespace heavyspot
