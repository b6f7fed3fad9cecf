#include <algorithm>

#include "core/text.h"
#include "report/bode_series.h"
#include "report/rotor_reports.h"
#include "report/rotor_terms.h"
#include "report/text_table.h"

namespace heavyspot {
namespace {

Polar lagging_micrometres(Phasor motion) { return to_meter(motion * 1e6, Sense::lag); }

std::string show_motion(Phasor motion) {
  const Polar read = lagging_micrometres(motion);
  return fmt::format("{} @ {:>4}", significant(read.size), show_angle(read.angle_deg));
}

std::string resonance_table(const ResponseStudy& study) {
  if (study.resonances.empty()) return "  none\n";
  TextRows rows{{"At", "Speed", "Amplitude", "Amplification"}};
  if (study.operating) rows[0].insert(rows[0].end(), {"Margin", "Needs", ""});
  for (const Resonance& peak : study.resonances) {
    rows.push_back({show_position(peak.position), show_rpm(peak.speed),
                    peak.amplitude ? significant(micrometres(*peak.amplitude)) + " um" : "unbounded",
                    peak.amplification ? significant(*peak.amplification)
                    : peak.amplitude   ? "too flat to measure"
                                       : "undamped"});
    if (!study.operating) continue;
    const Separation margin = separation_margin(peak, *study.operating);
    rows.back().insert(rows.back().end(), {fmt::format("{:.1f} %", 100 * margin.actual),
                                           fmt::format("{:.1f} %", 100 * margin.required),
                                           margin.is_enough() ? "ok" : "TOO CLOSE"});
  }
  return text_table(rows);
}

std::string station_table(const UnbalanceResponse& response, const StationResponse& station) {
  constexpr std::size_t most_rows = 21;
  const std::size_t count = response.speeds.size();
  const std::size_t shown = std::min(count, most_rows);
  TextRows rows{{"Speed", "x", "y", "Major axis"}};
  for (std::size_t row = 0; row < shown; ++row) {
    const std::size_t k = row * (count - 1) / std::max<std::size_t>(shown - 1, 1);
    const Orbit& orbit = station.orbits[k];
    rows.push_back({show_rpm(response.speeds[k]), show_motion(orbit.x()), show_motion(orbit.y()),
                    significant(micrometres(major_axis(orbit)))});
  }
  const std::string part =
      shown < count ? fmt::format(" ({} of {} speeds; --csv has all)", shown, count) : "";
  return fmt::format("\nAt {}, um peak @ lag{}:\n\n{}", show_position(station.position), part,
                     text_table(rows, 0));
}

/// Draws one axis of one station on the amplitude, phase and polar panels.
void draw_bode(const UnbalanceResponse& response, const StationResponse& station, int axis, int colour,
               Figure& figure) {
  const auto style = axis == 0 ? Series::Style::line : Series::Style::dashed;
  BodeSeries drawn(
      {fmt::format("{} {}", show_position(station.position), axis == 0 ? "x" : "y"), {}, style, colour});
  for (std::size_t k = 0; k < response.speeds.size(); ++k)
    drawn.add(response.speeds[k], lagging_micrometres(station.orbits[k][axis]));
  figure.panels[0].series.push_back(drawn.amplitude);
  figure.panels[2].series.push_back(drawn.phase);
  figure.panels[axis == 0 ? 1 : 3].series.push_back(drawn.polar);
}

void mark_highest_peaks(const ResponseStudy& study, const StationResponse& station, int colour,
                        Panel& panel) {
  for (const Resonance& peak : study.resonances) {
    if (peak.position != station.position || !peak.amplitude || !peak.amplification) continue;
    const bool is_highest = std::ranges::none_of(study.resonances, [&](const Resonance& other) {
      const bool is_same_mode = std::abs(other.speed / peak.speed - 1) < 0.05;
      return other.amplitude > (is_same_mode ? 1 : 5) * peak.amplitude.value_or(0);
    });
    if (!is_highest) continue;
    panel.marks.push_back({{rpm({peak.speed}), micrometres(*peak.amplitude)},
                           fmt::format("{}, AF {}", show_rpm(peak.speed), significant(*peak.amplification)),
                           colour});
  }
}

}  // namespace

std::string text_of(const ResponseStudy& study) {
  std::string against;
  if (study.operating) {
    const auto [least, most] = *study.operating;
    against = fmt::format(", with API 617 margins from {}{}", least == most ? "" : show_rpm(least) + " to ",
                          show_rpm(most));
  }
  std::string text = study.title + "\n";
  if (study.response.speeds.size() > 1 || study.operating) {
    text += fmt::format("\nPeaks of the orbit's major axis{}:\n\n{}", against, resonance_table(study));
  }
  for (const StationResponse& station : study.response.stations)
    text += station_table(study.response, station);
  return text;
}

Json json_of(const ResponseStudy& study) {
  Json json{{"speeds_rpm", Json::array()}, {"stations", Json::array()}, {"resonances", Json::array()}};
  for (const double speed : study.response.speeds) json["speeds_rpm"].push_back(speed_in_rpm(speed));
  for (const auto& [position, orbits] : study.response.stations) {
    Json x;
    Json y;
    for (const Orbit& orbit : orbits) {
      x.push_back(orbit.x() * 1e6);
      y.push_back(orbit.y() * 1e6);
    }
    json["stations"].push_back(
        {{"position_mm", millimetres(position)}, {"x_um", std::move(x)}, {"y_um", std::move(y)}});
  }
  for (const Resonance& peak : study.resonances) {
    Json& entry = json["resonances"].emplace_back(
        Json{{"position_mm", millimetres(peak.position)},
             {"speed_rpm", speed_in_rpm(peak.speed)},
             {"amplitude_um", peak.amplitude ? Json(micrometres(*peak.amplitude)) : Json()},
             {"amplification_factor", or_null(peak.amplification)}});
    if (!study.operating) continue;
    const Separation margin = separation_margin(peak, *study.operating);
    entry.update({{"separation_margin_percent", 100 * margin.actual},
                  {"required_margin_percent", 100 * margin.required},
                  {"margin_met", margin.is_enough()}});
  }
  return json;
}

CsvTable csv_of(const ResponseStudy& study) {
  CsvTable table{{"position_mm", "speed_rpm", "x_um", "x_lag_deg", "y_um", "y_lag_deg", "major_axis_um"}};
  for (const auto& [position, orbits] : study.response.stations) {
    for (std::size_t k = 0; k < orbits.size(); ++k) {
      const Polar x = lagging_micrometres(orbits[k].x());
      const Polar y = lagging_micrometres(orbits[k].y());
      table.rows.push_back({millimetres(position), speed_in_rpm(study.response.speeds[k]), x.size,
                            x.angle_deg, y.size, y.angle_deg, micrometres(major_axis(orbits[k]))});
    }
  }
  return table;
}

Figure figure_of(const ResponseStudy& study) {
  const auto polar = [](const char* axis) {
    return Panel{
        .kind = Panel::Kind::polar, .title = axis, .x = {"Phase lag"}, .y = {"um peak"}, .clockwise = true};
  };
  Figure figure{study.title + ": unbalance response",
                2,
                {{.x = {"Speed (rpm)"}, .y = {"Amplitude (um peak)", 0}},
                 polar("x"),
                 {.x = {"Speed (rpm)"}, .y = {.label = "Phase lag (degrees)", .tick_step = 90}},
                 polar("y")}};
  int colour = 0;
  for (const StationResponse& station : study.response.stations) {
    for (const int axis : {0, 1}) draw_bode(study.response, station, axis, colour, figure);
    mark_highest_peaks(study, station, colour++, figure.panels[0]);
  }
  return figure;
}

}  // namespace heavyspot
