#include "report/page_views.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "balance/method_needs.h"
#include "balance/model_based/geometry_words.h"
#include "balance/model_based/setup.h"
#include "balance/sweep/measured_peak.h"
#include "balance/sweep/sweep_vectors.h"
#include "core/text.h"
#include "report/before_after.h"
#include "report/instruction_text.h"
#include "report/render.h"
#include "report/trial_report.h"
#include "report/wording.h"

namespace heavyspot {
namespace {

/// A piece as a run's `weights` takes it, to the digits that were shown.
Json piece_as_typed(const Piece& piece, const Plane& plane, const Conventions& terms) {
  const std::string mass = (piece.mass < 0 ? "-" : "") + mass_words(std::abs(piece.mass), terms);
  const bool is_in_hole = piece.hole && std::abs(piece.leverage - plane.leverage()) < 1e-9;
  if (is_in_hole) return fmt::format("{} @ hole {}", mass, *piece.hole);
  const double angle = std::round(10 * angle_deg_of(piece, terms)) / 10;
  if (piece.leverage == 1 || !plane.radius) return fmt::format("{} @ {:g}", mass, angle);
  return {{"mass", mass},
          {"angle", angle},
          {"radius", fmt::format("{:g} mm", 1e3 * piece.leverage * plane.radius->si)}};
}

Json piece_view(const Piece& piece, const Plane& plane, const Conventions& terms) {
  return {{"mass", mass_words(std::abs(piece.mass), terms)},
          {"place", place_words(piece, terms)},
          {"angle_deg", angle_deg_of(piece, terms)},
          {"is_removal", piece.mass < 0},
          {"depth", piece.depth ? Json(length_words(*piece.depth, terms)) : Json()},
          {"typed", piece_as_typed(piece, plane, terms)}};
}

Json plane_view(const Plane& plane, const Correction& correction, const Conventions& terms) {
  const auto angle_of = [&](double inside) { return angle_deg_of({.mass = 1, .angle = inside}, terms); };
  Json holes = Json::array();
  for (const Hole& hole : plane.holes)
    holes.push_back({{"angle_deg", angle_of(hole.angle)}, {"is_blocked", hole.is_blocked}});

  // All that the plane carries beyond as found once the answer is fitted.
  Pieces all = correction.placement.kept;
  all.insert(all.end(), correction.placement.added.begin(), correction.placement.added.end());
  const Phasor whole = correction.placement.weight;
  if (all.empty() && whole != 0.0)
    all = {{std::abs(whole), std::arg(whole)}};
  else if (plane.combine && !correction.is_dropped) {
    for (const Piece& old : plane.existing) all.push_back({-old.mass, old.angle, old.leverage, old.hole});
  }
  Json pieces = Json::array();
  for (const Piece& piece : all) {
    const bool is_kept = pieces.size() < correction.placement.kept.size();
    pieces.emplace_back(piece_view(piece, plane, terms))["is_kept"] = is_kept;
  }

  const double size = std::abs(correction.ideal);
  const double angle = angle_of(std::arg(correction.ideal));
  return {{"name", plane.name},
          {"status", plane.locked            ? "locked"
                     : correction.is_dropped ? "dropped"
                                             : "solved"},
          {"mass", mass_words(size, terms)},
          {"mass_g", 1e3 * size},
          {"angle", show_angle(angle)},
          {"angle_deg", angle},
          {"radius95", show(correction.radius95, terms.mass_unit, 2)},
          {"radius95_g", 1e3 * correction.radius95},
          {"radius", plane.radius ? Json(length_words(*plane.radius, terms)) : Json()},
          {"fit_radius", plane.fit_radius ? Json(length_words(*plane.fit_radius, terms)) : Json()},
          {"is_itemised", is_itemised(plane)},
          {"holes", holes},
          {"pieces", pieces}};
}

Json reading_view(const Job& job, const Sensor& sensor, const Reading& reading) {
  const Polar shown = to_meter(reading.value, job.conventions.phase, sensor.scale);
  return {{"sensor", sensor.name},
          {"amplitude", significant(shown.size)},
          {"unit", sensor.scale.label()},
          {"phase", reading.has_phase ? Json(show_angle(shown.angle_deg)) : Json()},
          {"speed", reading.speed ? Json(fmt::format("{:.0f} rpm", rpm(*reading.speed))) : Json()}};
}

Json peak_view(const Sensor& sensor, const MeasuredPeak& peak) {
  return {{"sensor", sensor.name + ", peak"},
          {"amplitude", significant(peak.size / sensor.scale.in_si())},
          {"unit", sensor.scale.label()},
          {"phase", fmt::format("{:.0f} rpm", rpm(peak.speed))},
          {"speed", fmt::format("{:.0f} to {:.0f} rpm", rpm(peak.slowest), rpm(peak.fastest))}};
}

}  // namespace

Json figure_view(const Figure& figure, LonePanel lone) {
  Json panels = Json::array();
  for (const Panel& panel : figure.panels) {
    panels.push_back({{"title", panel.title.empty() ? figure.title : panel.title},
                      {"is_wide", panel.kind != Panel::Kind::polar && lone == LonePanel::large},
                      {"svg", render({.panels{panel}}, ImageFormat::svg, lone)}});
  }
  return panels;
}

std::vector<std::string> geometry_to_confirm(const Job& job) {
  if (!needs_of(job).model) return {};
  static_cast<void>(model_based::setup_of(job));
  std::vector<std::string> lines = model_based::geometry_in_words(job);
  lines.push_back(fmt::format("Weight angles are counted {}.", sense_words(job.conventions)));
  return lines;
}

Json directions_view(const Job& job) {
  const auto from_top = [](double direction) { return wrap_degrees(degrees(direction) - 90); };
  Json sensors = Json::array();
  for (const Sensor& sensor : job.sensors) {
    if (sensor.direction)
      sensors.push_back({{"name", sensor.name}, {"angle_deg", from_top(*sensor.direction)}});
  }
  const std::optional<double>& zero = job.geometry.keyphase_angle;
  return {{"sensors", sensors}, {"zero_deg", zero ? Json(from_top(*zero)) : Json()}};
}

Json runs_view(const Job& job, const std::optional<TrialAdvice>& advice) {
  const Job compensated = with_slow_roll(job);
  Json runs = Json::array();
  Json names = Json::array();
  for (const Run& run : job.runs) {
    names.push_back(run.name);
    Json& readings = runs.emplace_back(Json::array());
    for (std::size_t s = 0; s < run.readings.size(); ++s) {
      if (const auto& reading = run.readings[s])
        readings.push_back(reading_view(job, job.sensors[s], *reading));
      else if (const auto peak = measured_peak(compensated, run, s))
        readings.push_back(peak_view(job.sensors[s], *peak));
    }
  }
  Json trial = trial_json(job, advice)["trial"];
  if (advice) trial["piece"] = piece_view(advice->piece, job.planes[advice->plane], job.conventions);
  return {{"readings", runs}, {"names", names}, {"trial", trial}};
}

Json totals_view(const Job& job, const Run& run) {
  Json totals = Json::array();
  for (std::size_t p = 0; p < job.planes.size(); ++p) {
    const Polar total = to_weight(run.weights[p], job.conventions.weight_angles);
    if (total.size > 0)
      totals.push_back(fmt::format("{}: {} g @ {}", job.planes[p].name, 1e3 * total.size, total.angle_deg));
  }
  return totals;
}

Json before_after_view(const Job& job, const Result& result) {
  const std::optional<BeforeAfter> measured = before_and_after(job, result);
  if (!measured) return nullptr;
  Json rows = Json::array();
  std::map<Dimension, std::pair<double, double>> highest;
  for (const auto& [s, before, after] : measured->changes) {
    const Sensor& sensor = job.sensors[s];
    rows.push_back({{"name", sensor.name + (measured->are_peaks ? ", peak" : "")},
                    {"unit", sensor.scale.label()},
                    {"before", before / sensor.scale.in_si()},
                    {"after", after / sensor.scale.in_si()}});
    if (sensor.importance == 0 || before == 0) continue;
    auto& most = highest[sensor.scale.unit.dimension];
    most = {std::max(most.first, before), std::max(most.second, after)};
  }
  if (highest.empty()) return nullptr;
  double fall = 1;
  for (const auto& [dimension, most] : highest) fall = std::min(fall, 1 - most.second / most.first);
  return {{"run", measured->last_run}, {"fall", fall}, {"rows", rows}};
}

Json planes_view(const Job& job, const Result& result) {
  Json planes = Json::array();
  for (std::size_t p = 0; p < job.planes.size(); ++p)
    planes.push_back(plane_view(job.planes[p], result.corrections[p], job.conventions));
  return planes;
}

}  // namespace heavyspot
