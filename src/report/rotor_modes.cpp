#include <algorithm>

#include "core/text.h"
#include "report/rotor_reports.h"
#include "report/rotor_terms.h"
#include "report/text_table.h"

namespace heavyspot {
namespace {

const std::vector<std::string> mode_headings{"Whirl", "Frequency", "Log dec", "Damping", ""};
const std::vector<std::string> mode_columns{"damped_hz", "log_dec", "damping_ratio", "whirl",
                                            "forward_share"};

template <class Cell>
std::vector<Cell> followed_by(std::vector<Cell> first, const std::vector<Cell>& rest) {
  first.insert(first.end(), rest.begin(), rest.end());
  return first;
}

std::vector<std::string> mode_words(const Mode& mode) {
  return {name_of(mode.whirl(), whirl_names), fmt::format("{:.2f} Hz", hertz(mode.frequency())),
          fmt::format("{:.3f}", mode.log_dec()), fmt::format("{:.2f} %", 100 * mode.damping_ratio()),
          mode.is_unstable() ? "UNSTABLE" : ""};
}

std::vector<CsvTable::Cell> mode_cells(const Mode& mode) {
  return {hertz(mode.frequency()), mode.log_dec(), mode.damping_ratio(), name_of(mode.whirl(), whirl_names),
          mode.forward_share};
}

Json mode_json(const Mode& mode, Json json = Json::object()) {
  json.update({{"damped_hz", hertz(mode.frequency())},
               {"log_dec", mode.log_dec()},
               {"damping_ratio", mode.damping_ratio()},
               {"whirl", name_of(mode.whirl(), whirl_names)},
               {"forward_share", mode.forward_share},
               {"stable", !mode.is_unstable()}});
  return json;
}

std::string largest_motion(const Mode& mode, const ModeStudy& study) {
  const std::size_t at = std::ranges::max_element(mode.shape, {}, major_axis) - mode.shape.begin();
  const std::size_t nodes = study.nodes.size();
  return at < nodes ? fmt::format("{:.0f} mm", millimetres(study.nodes[at]))
                    : study.rotor.pedestals[at - nodes].name;
}

Panel shape_panel(const ModeStudy& study, std::size_t index) {
  const Mode& mode = study.set.modes[index];
  const auto words = mode_words(mode);
  Panel panel{
      .title = fmt::format("{}: {}, {}, log dec {} {}", index + 1, words[1], words[0], words[2], words[4]),
      .x = {"Position (mm)"},
      .y = {"Deflection", -1.1, 1.1},
      .series = {{"orbit size", {}, Series::Style::outline, Series::grey},
                 {"x", {}, Series::Style::line, 0},
                 {"y", {}, Series::Style::dashed, 1},
                 {"bearing", {}, Series::Style::rings, 2}}};
  std::vector<Point>& envelope = panel.series[0].points;
  for (std::size_t i = 0; i < study.nodes.size(); ++i) {
    const double at = millimetres(study.nodes[i]);
    envelope.push_back({at, major_axis(mode.shape[i])});
    panel.series[1].points.push_back({at, mode.shape[i].x().real()});
    panel.series[2].points.push_back({at, mode.shape[i].y().real()});
  }
  for (std::size_t i = study.nodes.size(); i-- > 0;) envelope.push_back({envelope[i].x, -envelope[i].y});
  for (const double at : bearing_positions(study.rotor))
    panel.series[3].points.push_back({millimetres(at), 0});
  return panel;
}

std::string order_label(double order) { return fmt::format("{:g}X", order); }

}  // namespace

std::string text_of(const ModeStudy& study) {
  TextRows rows{followed_by({"Mode", "Largest at"}, mode_headings)};
  for (const Mode& mode : study.set.modes) {
    rows.push_back(followed_by({std::to_string(rows.size()), largest_motion(mode, study)}, mode_words(mode)));
  }
  return fmt::format("{}\n\nLateral modes at {}, on {} elements:\n\n{}", study.rotor.title,
                     show_rpm(study.set.speed), study.nodes.size() - 1, text_table(rows, 3));
}

Json json_of(const ModeStudy& study) {
  Json json{{"speed_rpm", speed_in_rpm(study.set.speed)}, {"modes", Json::array()}};
  for (const Mode& mode : study.set.modes) {
    Json& shape = json["modes"].emplace_back(mode_json(mode))["shape"];
    for (std::size_t i = 0; i < study.nodes.size(); ++i) {
      shape["x"].push_back(mode.shape[i].x());
      shape["y"].push_back(mode.shape[i].y());
    }
  }
  for (const double node : study.nodes) json["positions_mm"].push_back(millimetres(node));
  return json;
}

CsvTable csv_of(const ModeStudy& study) {
  CsvTable table{
      followed_by(followed_by({"mode"}, mode_columns), {"position_mm", "x_re", "x_im", "y_re", "y_im"})};
  for (std::size_t k = 0; k < study.set.modes.size(); ++k) {
    const Mode& mode = study.set.modes[k];
    for (std::size_t i = 0; i < study.nodes.size(); ++i) {
      const Orbit& orbit = mode.shape[i];
      table.rows.push_back(followed_by(followed_by({k + 1.0}, mode_cells(mode)),
                                       {millimetres(study.nodes[i]), orbit.x().real(), orbit.x().imag(),
                                        orbit.y().real(), orbit.y().imag()}));
    }
  }
  return table;
}

Figure figure_of(const ModeStudy& study) {
  Figure figure{fmt::format("{}: modes at {}", study.rotor.title, show_rpm(study.set.speed)), 2};
  for (std::size_t i = 0; i < study.set.modes.size(); ++i) figure.panels.push_back(shape_panel(study, i));
  return figure;
}

std::string text_of(const CampbellStudy& study) {
  const Campbell& diagram = study.diagram;
  TextRows criticals{followed_by({"Speed", "Branch"}, mode_headings)};
  for (const CriticalSpeed& critical : study.criticals) {
    criticals.push_back(followed_by({show_rpm(critical.speed), std::to_string(critical.branch + 1)},
                                    mode_words(critical.mode)));
  }
  TextRows branches{{"Branch", "Whirl at the end", "From", "To", "Least log dec"}};
  const auto point = [](const ModeAtSpeed& at) {
    return fmt::format("{:.2f} Hz at {}", hertz(at.mode.frequency()), show_rpm(at.speed));
  };
  for (const Branch& branch : diagram.branches) {
    const auto weakest =
        std::ranges::min_element(branch, {}, [](const ModeAtSpeed& at) { return at.mode.log_dec(); });
    branches.push_back({std::to_string(branches.size()), name_of(branch.back().mode.whirl(), whirl_names),
                        point(branch.front()), point(branch.back()),
                        fmt::format("{:.3f}", weakest->mode.log_dec())});
  }
  return fmt::format(
      "{}\n\nCritical speeds ({}) from {} to {}:\n\n{}\n{}", study.title, order_label(study.order),
      show_rpm(diagram.speeds.front()), show_rpm(diagram.speeds.back()),
      study.criticals.empty() ? "  none\n" : text_table(criticals, 3), text_table(branches, 2));
}

Json json_of(const CampbellStudy& study) {
  Json json{{"order", study.order}, {"critical_speeds", Json::array()}, {"branches", Json::array()}};
  for (const CriticalSpeed& critical : study.criticals) {
    json["critical_speeds"].push_back(mode_json(
        critical.mode, {{"speed_rpm", speed_in_rpm(critical.speed)}, {"branch", critical.branch + 1}}));
  }
  for (const Branch& branch : study.diagram.branches) {
    Json& points = json["branches"].emplace_back();
    for (const auto& [speed, mode] : branch)
      points.push_back(mode_json(mode, {{"speed_rpm", speed_in_rpm(speed)}}));
  }
  return json;
}

CsvTable csv_of(const CampbellStudy& study) {
  CsvTable table{followed_by({"branch", "speed_rpm"}, mode_columns)};
  for (std::size_t i = 0; i < study.diagram.branches.size(); ++i) {
    for (const auto& [speed, mode] : study.diagram.branches[i]) {
      table.rows.push_back(followed_by({i + 1.0, speed_in_rpm(speed)}, mode_cells(mode)));
    }
  }
  return table;
}

Figure figure_of(const CampbellStudy& study) {
  // Beyond this a mode hardly oscillates, and would flatten the others' curves.
  constexpr double most_log_dec_drawn = 5;
  Panel frequencies{
      .title = "Dashed branches whirl backward", .x = {"Speed (rpm)"}, .y = {"Damped frequency (Hz)", 0}};
  Panel damping{.x = {"Speed (rpm)"}, .y = {"Log decrement (unstable below 0)"}};
  for (const Branch& branch : study.diagram.branches) {
    const int colour = static_cast<int>(damping.series.size());
    const auto style =
        branch.back().mode.whirl() == Whirl::backward ? Series::Style::dashed : Series::Style::line;
    Series& frequency =
        frequencies.series.emplace_back(Series{std::to_string(colour + 1), {}, style, colour});
    Series& log_dec = damping.series.emplace_back(Series{"", {}, style, colour});
    for (const auto& [speed, mode] : branch) {
      frequency.points.push_back({rpm({speed}), hertz(mode.frequency())});
      log_dec.points.push_back({rpm({speed}), mode.log_dec() < most_log_dec_drawn ? mode.log_dec() : NAN});
    }
  }
  Series line{order_label(study.order), {}, Series::Style::line, Series::grey};
  Series zero{"", {}, Series::Style::line, Series::grey};
  for (const double speed : {study.diagram.speeds.front(), study.diagram.speeds.back()}) {
    line.points.push_back({rpm({speed}), hertz(study.order * speed)});
    zero.points.push_back({rpm({speed}), 0});
  }
  Series crossings{"critical", {}, Series::Style::rings, Series::grey};
  for (const CriticalSpeed& critical : study.criticals) {
    crossings.points.push_back({rpm({critical.speed}), hertz(critical.mode.frequency())});
    if (critical.mode.whirl() == Whirl::backward) continue;
    frequencies.marks.push_back(
        {crossings.points.back(), show_rpm(critical.speed), static_cast<int>(critical.branch)});
  }
  frequencies.series.insert(frequencies.series.end(), {line, crossings});
  damping.series.push_back(zero);
  return {study.title + ": Campbell diagram", 1, {frequencies, damping}};
}

}  // namespace heavyspot
