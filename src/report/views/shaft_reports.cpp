// The orbit and the shaft's centreline.
#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "report/text_table.h"
#include "report/views/labels.h"

namespace heavyspot::views {
namespace {

/// As the viewer sees it: for a clockwise shaft, +x is to the left.
Point seen(Phasor place, const Probes& probes) {
  return {probes.rotation == Rotation::clockwise ? -place.real() : place.real(), place.imag()};
}

Series seen_series(const std::vector<Phasor>& places, const Probes& probes, Series series) {
  for (const Phasor place : places) series.points.push_back(seen(place, probes));
  return series;
}

Panel shaft_panel(const Subject& subject, const Probes& probes) {
  const std::string& unit = subject.signals[0].unit;
  const auto label = [&](std::size_t c, const char* mounted, const char* angled) {
    return axis_label(probes.rotation      ? mounted
                      : probes.are_assumed ? subject.signals[c].name
                                           : angled,
                      unit);
  };
  return {.kind = Panel::Kind::to_scale,
          .title = probes.are_assumed                       ? ""
                   : probes.rotation == Rotation::clockwise ? "The shaft turns clockwise"
                                                            : "The shaft turns anticlockwise",
          .x{.label = label(0, "To the right", "x")},
          .y{.label = label(1, "Up", "y")}};
}

bool is_forward(const Ellipse& ellipse) { return std::abs(ellipse.forward) >= std::abs(ellipse.backward); }

/// Degrees with rotation from the bottom, where the shaft rests.
double attitude_deg(Phasor in_bearing) { return degrees(std::arg(in_bearing * Phasor(0, 1))); }

std::string place_name(const Centreline::Place& place) {
  return place.speed ? speed_text(place.speed) : amount(place.time_s, "s");
}

/// Up to eight places that are spread along the path, with the running one.
std::vector<std::size_t> places_to_name(const Centreline& view) {
  double reach = 0;
  for (const Centreline::Place& place : view.places)
    reach = std::max(reach, std::abs(place.at - view.places[0].at));
  std::vector<std::size_t> named{view.running};
  for (std::size_t k = 0; k < view.places.size() && named.size() < 8; ++k) {
    const auto is_near = [&](std::size_t other) {
      return std::abs(view.places[k].at - view.places[other].at) <= reach / 6;
    };
    if (std::ranges::none_of(named, is_near)) named.push_back(k);
  }
  std::ranges::sort(named);
  return named;
}

}  // namespace

template <>
std::string Report<Paired<Orbit>>::text() const {
  const Orbit& orbit = view.view;
  const Signal& first = subject.signals[0];
  std::string text =
      fmt::format("Orbit of {} and {}{}. The shaft strays {} from its mean place at most.\n",
                  in_quotes(first.name), in_quotes(subject.signals[1].name),
                  orbit.speed ? " at " + speed_text(orbit.speed) : "", amount(orbit.farthest, first.unit));
  if (!orbit.first_order) return text + fmt::format("To see its 1X, {}.\n", subject.why_no_track);
  const Ellipse& ellipse = *orbit.first_order;
  const std::string across = unit_label(first, Detector::peak_to_peak);
  const std::string radius = unit_label(first, Detector::peak);
  return text + fmt::format("\nIts 1X whirls {}.\n{}", whirl_words(subject, view.probes, is_forward(ellipse)),
                            text_table({{"Major axis", amount(ellipse.major(), across)},
                                        {"Minor axis", amount(ellipse.minor(), across)},
                                        {"Major axis from x, towards y", show_angle(degrees(ellipse.tilt()))},
                                        {"Circle " + whirl_words(subject, view.probes, true),
                                         amount(std::abs(ellipse.forward), radius)},
                                        {"Circle " + whirl_words(subject, view.probes, false),
                                         amount(std::abs(ellipse.backward), radius)}}));
}

template <>
Json Report<Paired<Orbit>>::json() const {
  const Orbit& orbit = view.view;
  Json json = probes_json(subject, view.probes);
  json.update({{"rpm", rpm_json(orbit.speed)}, {"farthest", orbit.farthest}, {"first_order", nullptr}});
  if (const std::optional<Ellipse>& ellipse = orbit.first_order) {
    json["first_order"] = {{"major_pp", ellipse->major()},
                           {"minor_pp", ellipse->minor()},
                           {"tilt_deg", degrees(ellipse->tilt())},
                           {"forward", std::abs(ellipse->forward)},
                           {"backward", std::abs(ellipse->backward)},
                           {"whirl", is_forward(*ellipse) ? "forward" : "backward"}};
  }
  json["path"] = orbit.path;
  json["marks"] = orbit.marks;
  return json;
}

template <>
CsvTable Report<Paired<Orbit>>::csv() const {
  const Orbit& orbit = view.view;
  const std::string& unit = subject.signals[0].unit;
  CsvTable table{.header{subject.source->layout().rate_hz ? "time_s" : "sample", column_name("x", unit),
                         column_name("y", unit), "mark"}};
  for (std::size_t k = 0; k < orbit.path.size(); ++k) {
    table.rows.push_back({orbit.times_s[k], orbit.path[k].real(), orbit.path[k].imag(),
                          std::ranges::binary_search(orbit.marks, k) ? 1.0 : 0.0});
  }
  return table;
}

template <>
Figure Report<Paired<Orbit>>::figure() const {
  const Orbit& orbit = view.view;
  const Probes& probes = view.probes;
  Panel panel = shaft_panel(subject, probes);
  panel.series.push_back(seen_series(orbit.path, probes, {.label = "direct"}));
  if (orbit.first_order) {
    std::vector<Phasor> round = orbit.first_order->path;
    const std::vector<Phasor> arrow{round[14], round[18]};
    round.push_back(round.front());
    std::vector<Phasor> marks;
    marks.reserve(orbit.marks.size());
    for (const std::size_t k : orbit.marks) marks.push_back(orbit.path[k]);
    panel.series.push_back(seen_series(round, probes, {.label = "1X", .colour = 1}));
    panel.series.push_back(seen_series(arrow, probes, {.style = Series::Style::arrows, .colour = 6}));
    panel.series.push_back(
        seen_series(marks, probes, {.label = "key-phase", .style = Series::Style::dots, .colour = 6}));
  }
  return {.title = orbit.speed ? "Orbit at " + speed_text(orbit.speed) : "Orbit", .panels{panel}};
}

template <>
std::string Report<Paired<Centreline>>::text() const {
  const Centreline& line = view.view;
  const std::string& unit = subject.signals[0].unit;
  const bool is_mounted = view.probes.rotation.has_value();
  TextRows rows{{"Time", "Speed", is_mounted ? "Right" : "x", is_mounted ? "Up" : "y"}};
  for (const std::size_t k : places_to_name(line)) {
    const Centreline::Place& place = line.places[k];
    const Point at = seen(place.at, view.probes);
    rows.push_back(
        {amount(place.time_s, "s"), speed_text(place.speed), amount(at.x, unit), amount(at.y, unit)});
  }
  const Centreline::Place& running = line.places[line.running];
  std::string text = fmt::format("At {} the shaft's centre is {} from where it {}.\n", place_name(running),
                                 amount(std::abs(running.at), unit),
                                 line.origin ? "was at " + place_name(line.places[*line.origin]) : "rests");
  if (line.radial_clearance) {
    const Phasor within = line.in_bearing(running.at);
    text += fmt::format(
        "Its eccentricity is {:.2f} of the radial clearance, {:.0f}° from the bottom with rotation.\n",
        std::abs(within), attitude_deg(within));
  }
  return text + '\n' + text_table(rows, 0);
}

template <>
Json Report<Paired<Centreline>>::json() const {
  const Centreline& line = view.view;
  Json json = probes_json(subject, view.probes);
  json.update({{"origin", or_null(line.origin)}, {"running", line.running}});
  for (const Centreline::Place& place : line.places) {
    Json entry{{"time_s", place.time_s},
               {"rpm", rpm_json(place.speed)},
               {"x", place.at.real()},
               {"y", place.at.imag()}};
    if (line.radial_clearance) {
      entry["eccentricity"] = std::abs(line.in_bearing(place.at));
      entry["attitude_deg"] = attitude_deg(line.in_bearing(place.at));
    }
    json["places"].push_back(std::move(entry));
  }
  return json;
}

template <>
CsvTable Report<Paired<Centreline>>::csv() const {
  const std::string& unit = subject.signals[0].unit;
  CsvTable table{.header{"time_s", "rpm", column_name("x", unit), column_name("y", unit)}};
  for (const Centreline::Place& place : view.view.places)
    table.rows.push_back({place.time_s, rpm_cell(place.speed), place.at.real(), place.at.imag()});
  return table;
}

template <>
Figure Report<Paired<Centreline>>::figure() const {
  const Centreline& line = view.view;
  Panel panel = shaft_panel(subject, view.probes);
  if (const auto radius = line.radial_clearance) {
    Series circle{.label = "clearance", .style = Series::Style::dashed, .colour = Series::grey};
    for (int angle = 0; angle <= 360; angle += 4)
      circle.points.push_back({*radius * std::sin(radians(angle)), *radius * (1 - std::cos(radians(angle)))});
    panel.series.push_back(std::move(circle));
  }
  Series path;
  for (const Centreline::Place& place : line.places) path.points.push_back(seen(place.at, view.probes));
  Series named{.style = Series::Style::dots, .colour = 1};
  for (const std::size_t k : places_to_name(line)) {
    named.points.push_back(path.points[k]);
    panel.marks.push_back({path.points[k], place_name(line.places[k])});
  }
  panel.series.insert(panel.series.end(), {path, named});
  return {.title = "Shaft centreline", .panels{panel}};
}

}  // namespace heavyspot::views
