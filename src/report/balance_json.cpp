#include <algorithm>

#include "report/balance_report.h"
#include "report/findings.h"
#include "report/instruction_text.h"
#include "report/row_summary.h"
#include "report/wording.h"

namespace heavyspot {
namespace {

const std::vector<std::string> row_kind_names{"vibration", "plane-unbalance", "mode-unbalance"};

Json rpm_json(const std::optional<Speed>& speed) { return speed ? Json(rpm(*speed)) : Json(); }

Json weight_json(Phasor weight, const Conventions& terms) {
  const Polar polar = to_weight(weight, terms.weight_angles);
  return {{"mass_g", 1e3 * polar.size}, {"angle_deg", polar.size > 0 ? polar.angle_deg : 0}};
}

Json placement_json(const Plane& plane, const Placement& placement, const Conventions& terms) {
  std::vector<std::pair<Piece, bool>> pieces;
  for (const Piece& piece : placement.kept) pieces.emplace_back(piece, true);
  for (const Piece& piece : placement.added) pieces.emplace_back(piece, false);
  std::ranges::stable_sort(pieces, {}, [](const auto& entry) { return entry.first.hole; });
  Json all = Json::array();
  for (const auto& [piece, is_kept] : pieces) {
    Json entry{{"hole", or_null(piece.hole)},
               {"angle_deg", angle_deg_of(piece, terms)},
               {"mass_g", 1e3 * piece.mass}};
    if (plane.radius) entry["radius_mm"] = 1e3 * plane.radius->si * piece.leverage;
    if (piece.depth) entry["depth_mm"] = 1e3 * piece.depth->si;
    if (is_kept) entry["kept"] = true;
    all.push_back(std::move(entry));
  }
  return all;
}

Json correction_json(const Job& job, std::size_t p, const Correction& correction) {
  const Plane& plane = job.planes[p];
  const Conventions& terms = job.conventions;
  Json json{{"plane", plane.name}};
  json.update(weight_json(correction.ideal, terms));
  json["radius95_g"] = 1e3 * correction.radius95;
  json["status"] = plane.locked ? "locked" : correction.is_dropped ? "dropped" : "solved";
  if (plane.radius) json["unbalance_g_mm"] = 1e6 * std::abs(correction.ideal) * plane.radius->si;
  if (is_itemised(plane)) {
    json["placement"] = placement_json(plane, correction.placement, terms);
    json["placed"] = weight_json(correction.placement.weight, terms);
    json["placement_proven"] = correction.placement.is_proven;
  }
  json["from_last_run"] = weight_json(correction.placement.weight - last_weights(job)(p), terms);
  return json;
}

Json readings_json(const Job& job) {
  Json all = Json::array();
  for (const Run& run : job.runs) {
    for (std::size_t s = 0; s < run.readings.size(); ++s) {
      const auto& reading = run.readings[s];
      if (!reading) continue;
      const Sensor& sensor = job.sensors[s];
      const Polar shown = to_meter(reading->value, job.conventions.phase, sensor.scale);
      all.push_back({{"run", run.name},
                     {"sensor", sensor.name},
                     {"rpm", rpm_json(reading->speed)},
                     {"amplitude", shown.size},
                     {"phase_deg", reading->has_phase ? Json(shown.angle_deg) : Json()},
                     {"unit", sensor.scale.label()}});
      if (reading->broadband) all.back()["broadband_mm_s"] = 1e3 * *reading->broadband;
    }
  }
  return all;
}

Json value_json(const Job& job, const Row& row, Phasor value) {
  const Polar polar = polar_of(value, row, job.conventions);
  return {{"amplitude", polar.size},
          {"phase_deg", row.has_phase ? Json(polar.angle_deg) : Json()},
          {"rpm", rpm_json(row.speed)}};
}

Json prediction_json(const Job& job, const Row& row, const Prediction& prediction) {
  Json json = value_json(job, row, prediction.value);
  json["radius95"] = prediction.radius95 / row.scale.in_si();
  return json;
}

Json row_json(const Row& row) {
  return {{"kind", name_of(row.kind, row_kind_names)},
          {"name", row.name},
          {"condition", row.condition},
          {"unit", unit_words(row.scale)}};
}

Json predictions_json(const Job& job, const Result& result) {
  const Sensitivity& machine = result.machine;
  Json all = Json::array();
  for (const RowSummary& summary : summarise(result)) {
    Json entry = row_json(machine.rows[summary.before]);
    entry["speeds"] = summary.rows.size();
    entry["as_found"] = value_json(job, machine.rows[summary.before], machine.as_found(summary.before));
    entry["predicted"] = prediction_json(job, machine.rows[summary.after], result.predicted[summary.after]);
    all.push_back(std::move(entry));
  }
  return all;
}

Json check_run_json(const Job& job, const CheckRun& check) {
  Json readings = Json::array();
  for (const auto& [row, measured, predicted] : check.readings) {
    Json entry = row_json(row);
    entry["predicted"] = prediction_json(job, row, predicted);
    entry["measured"] = value_json(job, row, measured);
    readings.push_back(std::move(entry));
  }
  return {{"run", check.name}, {"agrees", check.agrees}, {"miss", check.miss}, {"readings", readings}};
}

Json level_json(const Criterion& criterion, When when) {
  Json json{{"result", name_of(standing_of(criterion, when), standing_names)},
            {"value", nullptr},
            {"radius95", nullptr}};
  const std::optional<Level>& level = criterion.*when;
  if (!level) return json;
  json["value"] = level->value / criterion.scale.in_si();
  json["radius95"] = level->radius95 / criterion.scale.in_si();
  if (level->zone) json["zone"] = std::string(1, *level->zone);
  return json;
}

Json verdict_json(const std::vector<Criterion>& criteria) {
  Json each = Json::array();
  for (const Criterion& criterion : criteria) {
    each.push_back({{"rule", criterion.rule},
                    {"subject", criterion.subject},
                    {"unit", unit_words(criterion.scale)},
                    {"limit", criterion.limit / criterion.scale.in_si()},
                    {"last_run", level_json(criterion, &Criterion::last_run)},
                    {"predicted", level_json(criterion, &Criterion::predicted)}});
  }
  return {{"last_run", name_of(standing_of(criteria, &Criterion::last_run), standing_names)},
          {"predicted", name_of(standing_of(criteria, &Criterion::predicted), standing_names)},
          {"criteria", each}};
}

Json json_around(const Job& job, const Result& result, const Json& weights) {
  Json json{{"method", name_of(job.method, method_names)},
            {"title", job.title},
            {"weight_angles", name_of(job.conventions.weight_angles, weight_angle_names)},
            {"phase", name_of(job.conventions.phase, sense_names)}};
  json.update(weights);
  json["readings"] = readings_json(job);
  json["predictions"] = predictions_json(job, result);
  json["reduction"] = result.reduction;
  if (result.check_run) json["check_run"] = check_run_json(job, *result.check_run);
  if (!result.verdict.empty()) json["verdict"] = verdict_json(result.verdict);
  std::visit([&](const auto& found) { add_findings(job, found, json); }, result.findings);
  return json;
}

}  // namespace

Json balance_json(const Job& job, const Result& result) {
  Json weights{{"objective", name_of(job.solve.objective, objective_names)}};
  for (std::size_t p = 0; p < job.planes.size(); ++p)
    weights["corrections"].push_back(correction_json(job, p, result.corrections[p]));
  if (result.static_couple) {
    weights["static"] = weight_json(result.static_couple->total, job.conventions);
    weights["couple"] = weight_json(result.static_couple->couple, job.conventions);
  }
  return json_around(job, result, weights);
}

Json what_if_json(const Job& job, const Result& result) {
  Json weights;
  for (std::size_t p = 0; p < job.planes.size(); ++p) {
    Json entry{{"plane", job.planes[p].name}};
    entry.update(weight_json(result.corrections[p].ideal, job.conventions));
    weights["weights"].push_back(std::move(entry));
  }
  return json_around(job, result, weights);
}

}  // namespace heavyspot
