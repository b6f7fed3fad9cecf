#include "report/bode_report.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "core/text.h"
#include "report/bode_series.h"
#include "report/rotor_terms.h"
#include "report/text_table.h"

namespace heavyspot {
namespace {

constexpr std::size_t most_bode_channels = 8;

Polar lagging(Phasor vector) { return to_meter(vector, Sense::lag); }
std::string way_of(const BodeLeg& leg) { return leg.is_rising ? "up" : "down"; }

std::string point_words(const BodePoint& point, const Channel& channel) {
  return fmt::format("{}{}{} at {}", significant(std::abs(point.vector)), channel.unit.empty() ? "" : " ",
                     channel.unit, show_rpm(point.speed));
}

std::string leg_text(const Bode& bode, const BodeLeg& leg) {
  std::string text = fmt::format("{} from {} to {}{}\n", leg.is_rising ? "Run-up" : "Coast-down",
                                 show_rpm(leg.curves[0].front().speed), show_rpm(leg.curves[0].back().speed),
                                 leg.resonances.empty() ? ": no resonance is passed" : "");
  for (const auto& [speed, damping_ratio, peaks] : leg.resonances) {
    text += fmt::format("  Critical at {}, damping {} %, amplification {}\n", show_rpm(speed),
                        significant(100 * damping_ratio, 2), significant(0.5 / damping_ratio, 2));
    TextRows rows{{"", "Peak, zero to peak", "Lag"}};
    for (std::size_t c = 0; c < peaks.size(); ++c)
      rows.push_back({bode.channels[c].name, point_words(peaks[c], bode.channels[c]),
                      show_angle(lagging(peaks[c].vector).angle_deg)});
    text += text_table(rows, 4);
  }
  return text;
}

/// Among the channels in the first one's unit.
PeakChange highest_peak(const BodeStudy& study) {
  PeakChange highest;
  for (std::size_t c = 0; c < study.changes.size(); ++c) {
    if (study.before.channels[c].unit != study.before.channels[0].unit) continue;
    for (const auto when : {&PeakChange::before, &PeakChange::after}) {
      if (std::abs((study.changes[c].*when).vector) > std::abs((highest.*when).vector))
        highest.*when = study.changes[c].*when;
    }
  }
  return highest;
}

std::string fall_words(const PeakChange& change) {
  const auto fall = change.fall();
  return fall ? fmt::format("{} {:.1f} %", *fall < 0 ? "up" : "down", 100 * std::abs(*fall)) : "-";
}

std::string changes_text(const BodeStudy& study) {
  TextRows rows{{"", "Peak before", "Peak after", ""}};
  for (std::size_t c = 0; c < study.changes.size(); ++c) {
    const Channel& channel = study.before.channels[c];
    const PeakChange& change = study.changes[c];
    rows.push_back({channel.name, point_words(change.before, channel), point_words(change.after, channel),
                    fall_words(change)});
  }
  return fmt::format("\n{}The highest peak is {}.\n", text_table(rows), fall_words(highest_peak(study)));
}

Json vector_json(Phasor vector) {
  return {{"amplitude", std::abs(vector)}, {"phase_deg", lagging(vector).angle_deg}};
}

Json point_json(const BodePoint& point) {
  Json json = vector_json(point.vector);
  json["rpm"] = rpm({point.speed});
  return json;
}

Json fall_json(const PeakChange& change) { return change.fall() ? Json(100 * *change.fall()) : Json(); }

Json record_json(const Bode& bode) {
  Json json;
  for (std::size_t c = 0; c < bode.channels.size(); ++c) {
    json["channels"].push_back({{"name", bode.channels[c].name},
                                {"unit", bode.channels[c].unit},
                                {"slow_roll", bode.slow_roll[c] ? vector_json(*bode.slow_roll[c]) : Json()}});
  }
  for (const BodeLeg& leg : bode.legs) {
    Json entry{{"direction", way_of(leg)},
               {"from_rpm", rpm({leg.curves[0].front().speed})},
               {"to_rpm", rpm({leg.curves[0].back().speed})},
               {"resonances", Json::array()}};
    for (const auto& [speed, damping_ratio, peaks] : leg.resonances) {
      Json& found = entry["resonances"].emplace_back(Json{
          {"rpm", rpm({speed})}, {"damping_ratio", damping_ratio}, {"amplification", 0.5 / damping_ratio}});
      for (const BodePoint& peak : peaks) found["peaks"].push_back(point_json(peak));
    }
    json["legs"].push_back(std::move(entry));
  }
  return json;
}

/// The beats after a fast passage would wind a continuous phase through many turns.
Series within_one_turn(const Series& phase) {
  Series wrapped{phase.label, {}, phase.style, phase.colour};
  for (const auto& [speed, angle] : phase.points) {
    if (!wrapped.points.empty() && std::abs(wrap_degrees(angle) - wrapped.points.back().y) > 180)
      wrapped.points.push_back({NAN, NAN});
    wrapped.points.push_back({speed, wrap_degrees(angle)});
  }
  return wrapped;
}

void draw_record(const Bode& bode, std::size_t c, const std::string& label, int colour,
                 std::span<Panel> panels) {
  for (std::size_t n = 0; n < bode.legs.size(); ++n) {
    const BodeLeg& leg = bode.legs[n];
    BodeSeries drawn({n < 2 ? label + way_of(leg) : "",
                      {},
                      n % 2 == 0 ? Series::Style::line : Series::Style::dashed,
                      colour});
    for (const BodePoint& point : leg.curves[c]) drawn.add(point.speed, lagging(point.vector));
    panels[0].series.push_back(drawn.amplitude);
    panels[1].series.push_back(within_one_turn(drawn.phase));
    panels[2].series.push_back(drawn.polar);
  }
}

}  // namespace

std::string bode_text(const BodeStudy& study) {
  const Bode& bode = study.before;
  std::string text;
  for (const BodeLeg& leg : bode.legs) text += (text.empty() ? "" : "\n") + leg_text(bode, leg);
  TextRows rows{{"Slow roll taken off", "Amplitude", "Lag"}};
  for (std::size_t c = 0; c < bode.channels.size(); ++c) {
    if (const auto vector = bode.slow_roll[c])
      rows.push_back(
          {bode.channels[c].name, significant(std::abs(*vector)), show_angle(lagging(*vector).angle_deg)});
  }
  text += "\n" + (rows.size() > 1 ? text_table(rows) : "No slow-roll vector is taken off.\n");
  return study.after ? text + changes_text(study) : text;
}

Json bode_json(const BodeStudy& study) {
  Json json = record_json(study.before);
  if (!study.after) return json;
  json["after"] = record_json(*study.after);
  for (std::size_t c = 0; c < study.changes.size(); ++c) {
    const PeakChange& change = study.changes[c];
    json["peaks"].push_back({{"name", study.before.channels[c].name},
                             {"before", point_json(change.before)},
                             {"after", point_json(change.after)},
                             {"fall_percent", fall_json(change)}});
  }
  json["fall_percent"] = fall_json(highest_peak(study));
  return json;
}

CsvTable bode_csv(const BodeStudy& study) {
  CsvTable table{{"recording", "leg", "direction", "channel", "speed_rpm", "amplitude", "lag_deg"}};
  const auto add = [&](const Bode& bode, const std::string& name) {
    for (std::size_t n = 0; n < bode.legs.size(); ++n) {
      for (std::size_t c = 0; c < bode.channels.size(); ++c) {
        for (const auto& [speed, vector] : bode.legs[n].curves[c])
          table.rows.push_back({name, n + 1.0, way_of(bode.legs[n]), bode.channels[c].name, rpm({speed}),
                                std::abs(vector), lagging(vector).angle_deg});
      }
    }
  };
  add(study.before, "before");
  if (study.after) add(*study.after, "after");
  return table;
}

Figure bode_figure(const BodeStudy& study) {
  const Bode& bode = study.before;
  Figure figure{study.after ? "1X before and after: the highest peak is " + fall_words(highest_peak(study))
                            : "1X against speed",
                3};
  for (std::size_t c = 0; c < std::min(bode.channels.size(), most_bode_channels); ++c) {
    const Channel& channel = bode.channels[c];
    const std::string unit = channel.unit.empty() ? "Peak" : channel.unit + " peak";
    std::array panels{Panel{.title = channel.name + (study.after ? ": " + fall_words(study.changes[c]) : ""),
                            .x = {"Speed (rpm)"},
                            .y = {unit, 0}},
                      Panel{.title = channel.name,
                            .x = {"Speed (rpm)"},
                            .y = {.label = "Phase lag (degrees)", .tick_step = 90}},
                      Panel{.kind = Panel::Kind::polar,
                            .title = channel.name,
                            .x = {"Phase lag"},
                            .y = {unit},
                            .clockwise = true}};
    draw_record(bode, c, study.after ? "before, " : "", 1, panels);
    if (study.after) {
      draw_record(*study.after, c, "after, ", 0, panels);
      panels[1].series.resize(bode.legs.size());  // What is left after balancing has no steady phase.
    }
    for (const BodeLeg& leg : bode.legs) {
      for (const auto& [speed, damping_ratio, peaks] : leg.resonances)
        panels[0].marks.push_back(
            {{rpm({peaks[c].speed}), std::abs(peaks[c].vector)},
             fmt::format("{}, {} %", show_rpm(speed), significant(100 * damping_ratio, 2))});
    }
    figure.panels.insert(figure.panels.end(), panels.begin(), panels.end());
  }
  return figure;
}

}  // namespace heavyspot
