#include <fmt/core.h>

#include <algorithm>

#include "balance/model_based/geometry_words.h"
#include "core/text.h"
#include "report/bode_series.h"
#include "report/findings.h"
#include "report/model_findings.h"
#include "report/text_table.h"
#include "report/wording.h"

namespace heavyspot {
namespace {

using run_up::FittedCurve;

constexpr int most_phase_curves = 4;

BodeSeries series_of(const Job& job, const FittedCurve& curve, const std::vector<Phasor>& values,
                     const Series& like) {
  BodeSeries series(like);
  for (std::size_t k = 0; k < values.size(); ++k)
    series.add(curve.speeds[k], to_meter(values[k], job.conventions.phase, job.sensors[curve.sensor].scale));
  return series;
}

std::string found_criticals_text(const std::vector<run_up::FoundCritical>& criticals) {
  if (criticals.empty()) return "";
  TextRows table{{"Whirl", "Critical speed", "Damping"}};
  for (const auto& [speed, damping_ratio, whirl] : criticals)
    table.push_back(
        {whirl, fmt::format("{:.0f} rpm", rpm(speed)), significant(100 * damping_ratio, 2) + " %"});
  return text_table(table);
}

/// Only the values that moved notably: the JSON has them all.
std::string model_changes_text(const std::vector<run_up::ModelChange>& changes) {
  TextRows table{{"", "Given", "Fitted"}};
  for (const auto& [what, unit, given, fitted] : changes) {
    if (given && std::abs(fitted - *given) <= 0.05 * *given) continue;
    table.push_back(
        {what, given ? fmt::format("{:.3g}", *given) : "none", fmt::format("{:.3g} {}", fitted, unit)});
  }
  return table.size() > 1 ? text_table(table) : "";
}

/// The fall of the largest smoothed vector from the first run to the last, among sensors of the first's kind.
std::optional<double> measured_fall(const Job& job, const run_up::Findings& findings) {
  const FittedCurve& first = findings.curves.front();
  const FittedCurve& last = findings.curves.back();
  if (!findings.weight_effect || first.speeds.size() == 1 || last.speeds.size() == 1) return std::nullopt;
  const auto peak = [&](std::size_t run) {
    double largest = 0;
    for (const FittedCurve& curve : findings.curves) {
      if (curve.run != run ||
          job.sensors[curve.sensor].scale.unit.dimension != job.sensors[first.sensor].scale.unit.dimension)
        continue;
      for (const Phasor value : curve.measured) largest = std::max(largest, std::abs(value));
    }
    return largest;
  };
  return 1 - peak(last.run) / peak(first.run);
}

std::string later_runs_text(const Job& job, const run_up::Findings& findings) {
  if (!findings.weight_effect) return "";
  std::string text = fmt::format(
      "The weights had {:.2f} times the effect that the model gave them, turned by {:.0f}°; the answer "
      "allows for that.\n",
      std::abs(*findings.weight_effect), std::abs(degrees(std::arg(*findings.weight_effect))));
  if (const auto fall = measured_fall(job, findings))
    text += fmt::format("The measured peak {} by {:.0f} % from the first run to the last.\n",
                        *fall < 0 ? "rose" : "fell", 100 * std::abs(*fall));
  return text;
}

}  // namespace

std::string findings_text(const Job& job, const run_up::Findings& findings) {
  return unbalances_text(job, findings.unbalances) +
         fmt::format(
             "\nBeyond noise, the fitted model misses {:.1f} % of the motion from {:.0f} to {:.0f} rpm.\n",
             100 * findings.misfit, rpm(findings.least_speed), rpm(findings.top_speed)) +
         found_criticals_text(findings.criticals) +
         fmt::format("\nIt lies {:.1f} standard deviations from the given model.\n", findings.strain) +
         model_changes_text(findings.changes) + "\n" +
         (findings.weight_effect ? later_runs_text(job, findings) : trusted_geometry_text(job));
}

void add_findings(const Job& job, const run_up::Findings& findings, Json& answer) {
  answer["unbalance"] = unbalances_json(job, findings.unbalances);
  answer["geometry"] = model_based::geometry_in_words(job);
  Json& criticals = answer["criticals"] = Json::array();
  for (const auto& [speed, damping_ratio, whirl] : findings.criticals)
    criticals.push_back({{"rpm", rpm(speed)}, {"damping_ratio", damping_ratio}, {"whirl", whirl}});
  Json fit{{"least_rpm", rpm(findings.least_speed)},
           {"top_rpm", rpm(findings.top_speed)},
           {"misfit", findings.misfit},
           {"strain", findings.strain},
           {"assured", findings.assured}};
  for (const auto& [what, unit, given, fitted] : findings.changes)
    fit["changes"].push_back({{"what", what}, {"unit", unit}, {"given", or_null(given)}, {"fitted", fitted}});
  if (const auto effect = findings.weight_effect) {
    fit["weight_effect"] = {{"factor", std::abs(*effect)},
                            {"angle_deg", to_weight(*effect, job.conventions.weight_angles).angle_deg}};
    fit["measured_fall"] = or_null(measured_fall(job, findings));
  }
  answer["fit"] = std::move(fit);
}

std::vector<Panel> findings_panels(const Job& job, const run_up::Findings& findings) {
  Panel panel{.title = "Phase: measured (dots) and fitted",
              .x{"rpm"},
              .y{.label = name_of(job.conventions.phase, sense_names) + ", degrees", .tick_step = 90}};
  int colour = 0;
  for (const FittedCurve& curve : findings.curves) {
    if (curve.run != findings.curves[0].run || curve.speeds.size() == 1 || colour == most_phase_curves)
      continue;
    Series measured = series_of(job, curve, curve.measured, {"", {}, Series::Style::dots, colour}).phase;
    Series fitted = series_of(job, curve, curve.fitted, {"", {}, Series::Style::line, colour++}).phase;
    // At slow roll the measured phase is noise, which must not carry it a whole turn from the fit.
    for (std::size_t k = 0; k < std::min(measured.points.size(), fitted.points.size()); ++k)
      measured.points[k].y =
          fitted.points[k].y + std::remainder(measured.points[k].y - fitted.points[k].y, 360);
    fitted.label = job.sensors[curve.sensor].name;
    panel.series.insert(panel.series.end(), {measured, fitted});
  }
  return panel.series.empty() ? std::vector<Panel>() : std::vector{panel};
}

void draw_fitted_curves(const Job& job, const run_up::Findings& findings, std::size_t sensor, Panel& panel) {
  panel.series.front().label = "as found, steady";
  bool is_first = true;
  for (const FittedCurve& curve : findings.curves) {
    if (curve.sensor != sensor) continue;
    const auto style = curve.run == findings.curves[0].run ? Series::Style::dots : Series::Style::rings;
    panel.series.push_back(
        series_of(job, curve, curve.fitted, {is_first ? "fitted" : "", {}, Series::Style::line, 2})
            .amplitude);
    panel.series.push_back(
        series_of(job, curve, curve.measured, {is_first ? "measured, smoothed" : "", {}, style, Series::grey})
            .amplitude);
    is_first = false;
  }
}

}  // namespace heavyspot
