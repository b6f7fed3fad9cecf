#include <algorithm>

#include "report/balance_report.h"
#include "report/findings.h"
#include "report/instruction_text.h"
#include "report/polar_panels.h"
#include "report/row_summary.h"
#include "report/wording.h"

namespace heavyspot {
namespace {

using Style = Series::Style;

constexpr std::size_t most_plane_panels = 12;
constexpr std::size_t most_row_panels = 12;
constexpr std::size_t most_named_marks = 6;
constexpr int before_colour = 1;
constexpr int after_colour = 0;
constexpr int piece_colour = 2;

Panel plane_panel(const Job& job, const Plane& plane, const Correction& correction) {
  const Conventions& terms = job.conventions;
  Panel panel =
      weight_panel(job, "Plane " + plane.name + ": " +
                            (correction.ideal == 0.0 ? "no weight" : weight_words(correction.ideal, terms)));
  const auto point = [&](Phasor weight) { return weight_point(weight, terms); };
  if (correction.radius95 > 0) {
    panel.series.push_back(
        {"95 %", circle_about(correction.ideal, correction.radius95, point), Style::outline, after_colour});
  }
  panel.series.push_back({"weight to add", {point(0), point(correction.ideal)}, Style::arrows, after_colour});
  const Pieces& pieces = correction.placement.added;
  if (pieces.empty() || !is_itemised(plane)) return panel;
  Series dots{std::string(plane.removes ? "removals" : "pieces") + (plane.holes.empty() ? "" : ", by hole"),
              {},
              plane.removes ? Style::rings : Style::dots,
              piece_colour};
  for (const Piece& piece : pieces) {
    dots.points.push_back(point(std::polar(std::abs(piece.mass), piece.angle)));
    if (piece.hole && pieces.size() <= 2 * most_named_marks)
      panel.marks.push_back({dots.points.back(), std::to_string(*piece.hole), piece_colour});
  }
  panel.series.push_back(std::move(dots));
  return panel;
}

Panel vector_panel(const Job& job, const Result& result, Index i) {
  const Row& row = result.machine.rows[i];
  Panel panel = row_panel(job, row);
  const auto point = [&](Phasor value) {
    const Polar polar = polar_of(value, row, job.conventions);
    return Point{polar.angle_deg, polar.size};
  };
  const Prediction& after = result.predicted[i];
  panel.series.push_back(
      {"as found", {point(0), point(result.machine.as_found(i))}, Style::arrows, before_colour});
  Series runs{"runs with weights", {}, Style::rings, Series::grey};
  for (const Run& run : job.runs) {
    const bool is_bare = std::ranges::count(run.weights, Phasor()) == std::ssize(run.weights);
    if (!row.sensor || run.condition != row.condition || is_bare) continue;
    const auto& reading = run.readings[*row.sensor];
    if (!reading) continue;
    runs.points.push_back(point(reading->value - job.sensors[*row.sensor].runout));
    if (job.runs.size() <= most_named_marks + 1) panel.marks.push_back({runs.points.back(), run.name});
  }
  if (!runs.points.empty()) panel.series.push_back(std::move(runs));
  panel.series.push_back(
      {"", circle_about(after.value, after.radius95, point), Style::outline, after_colour});
  panel.series.push_back({"predicted", {point(after.value)}, Style::dots, after_colour});
  return panel;
}

Panel sweep_panel(const Job& job, const Result& result, const RowGroup& rows) {
  const Row& first = result.machine.rows[rows.front()];
  Series before{"as found", {}, Style::line, before_colour};
  Series after{"predicted", {}, Style::line, after_colour};
  Series bound{"95 % bound", {}, Style::dashed, after_colour};
  for (const Index i : rows) {
    const double speed = rpm(result.machine.rows[i].speed.value_or(Speed()));
    const Prediction& predicted = result.predicted[i];
    before.points.push_back({speed, std::abs(result.machine.as_found(i)) / first.scale.in_si()});
    after.points.push_back({speed, std::abs(predicted.value) / first.scale.in_si()});
    bound.points.push_back({speed, (std::abs(predicted.value) + predicted.radius95) / first.scale.in_si()});
  }
  Panel panel{.title = label_of(first),
              .x{.label = "rpm"},
              .y{.label = unit_words(first.scale), .least = 0},
              .series{before, after, bound}};
  if (const auto* fit = std::get_if<run_up::Findings>(&result.findings); fit && first.sensor)
    draw_fitted_curves(job, *fit, *first.sensor, panel);
  return panel;
}

}  // namespace

Figure balance_figure(const Job& job, const Result& result) {
  Figure figure{job.title, 2,
                std::visit([&](const auto& found) { return findings_panels(job, found); }, result.findings)};
  for (std::size_t p = 0; p < std::min(job.planes.size(), most_plane_panels); ++p) {
    figure.panels.push_back(plane_panel(job, job.planes[p], result.corrections[p]));
  }
  for (const RowSummary& summary : highest_left(result, summarise(result), most_row_panels)) {
    if (summary.is_sweep()) {
      figure.panels.push_back(sweep_panel(job, result, summary.rows));
    } else if (result.machine.rows[summary.before].has_phase) {
      figure.panels.push_back(vector_panel(job, result, summary.before));
    }
  }
  if (figure.panels.size() > 4 || figure.panels.size() == 3)
    figure.columns = figure.panels.size() > 9 ? 4 : 3;
  return figure;
}

}  // namespace heavyspot
