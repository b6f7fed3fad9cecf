#include "report/job_document.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "report/balance_report.h"
#include "report/before_after.h"
#include "report/wording.h"

namespace heavyspot {
namespace {

using Parts = std::vector<Document::Part>;

Parts lines_part(const std::string& text, bool stands_out = false) {
  return text.empty() ? Parts() : Parts{Document::Lines{text, stands_out}};
}

/// Without the columns that are empty all the way down.
Document::Table filled_columns(TextRows rows) {
  for (std::size_t c = rows[0].size(); c-- > 0;) {
    if (std::any_of(rows.begin() + 1, rows.end(), [&](const auto& row) { return !row[c].empty(); })) continue;
    for (auto& row : rows) row.erase(row.begin() + c);
  }
  return {std::move(rows)};
}

std::string optional_length(const Job& job, std::optional<Length> length) {
  return length ? length_words(*length, job.conventions) : "";
}

std::string reading_words(const Job& job, const Sensor& sensor, const Reading& reading) {
  const std::string amount = sensor.scale.show(std::abs(reading.value));
  return reading.has_phase
             ? amount + " at " + show_angle(to_meter(reading.value, job.conventions.phase).angle_deg)
             : amount;
}

Document::Table terms_table(const Job& job) {
  TextRows rows{{"Weight angles", "Counted " + sense_words(job.conventions)},
                {"Phase", name_of(job.conventions.phase, sense_names) + ", from the key-phase edge"}};
  if (const auto& view = job.geometry.view) {
    rows.push_back(
        {"Rotation",
         fmt::format("{}, seen from {}",
                     view->rotation == Rotation::clockwise ? "Clockwise" : "Anticlockwise", view->from)});
  }
  if (job.nameplate.mass) rows.push_back({"Rotor mass", significant(job.nameplate.mass->si) + " kg"});
  if (job.nameplate.speed)
    rows.push_back({"Service speed", fmt::format("{:.0f} rpm", rpm(*job.nameplate.speed))});
  return {std::move(rows), false};
}

Parts machine_parts(const Job& job) {
  TextRows sensors{{"Sensor", "Unit", "Position", "Direction", "Runout", "Importance"}};
  for (const Sensor& sensor : job.sensors) {
    sensors.push_back({sensor.name, sensor.scale.label(), optional_length(job, sensor.position),
                       sensor.direction ? show_angle(degrees(*sensor.direction)) + " from +x" : "",
                       sensor.runout == 0.0 ? "" : reading_words(job, sensor, {.value = sensor.runout}),
                       sensor.importance == 1 ? "" : fmt::format("{:g}", sensor.importance)});
  }
  TextRows planes{{"Plane", "Radius", "Position", "Holes", "Most mass"}};
  for (const Plane& plane : job.planes) {
    planes.push_back({plane.name, optional_length(job, plane.radius), optional_length(job, plane.position),
                      plane.holes.empty() ? "" : std::to_string(plane.holes.size()),
                      plane.max_mass == unlimited ? "" : mass_words(plane.max_mass, job.conventions)});
  }
  return {terms_table(job), filled_columns(sensors), filled_columns(planes)};
}

std::string carried_words(const Job& job, const Run& run) {
  std::vector<std::string> planes;
  for (std::size_t p = 0; p < job.planes.size(); ++p) {
    std::vector<std::string> pieces;
    for (const Piece& piece : run.pieces.empty() ? Pieces() : run.pieces[p]) {
      pieces.push_back(fmt::format("{}{} {}", mass_words(std::abs(piece.mass), job.conventions),
                                   piece.mass < 0 ? " removed" : "", place_words(piece, job.conventions)));
    }
    if (pieces.empty() && run.weights[p] != 0.0)
      pieces.push_back(weight_words(run.weights[p], job.conventions));
    if (!pieces.empty()) planes.push_back(fmt::format("{}: {}", job.planes[p].name, fmt::join(pieces, ", ")));
  }
  return planes.empty() ? "none" : fmt::format("{}", fmt::join(planes, "\n"));
}

Parts run_parts(const Job& job) {
  TextRows runs{{"Run", "Condition", "Weights fitted, beyond as found", "Recording"}};
  TextRows readings{{"Run", "Sensor", "Speed", "1X, with any runout"}};
  for (const Run& run : job.runs) {
    std::vector<std::string> files;
    for (const RunRecording& recording : run.recordings)
      files.push_back(recording.name + (recording.is_sweep ? " (a sweep)" : ""));
    runs.push_back(
        {run.name, run.condition, carried_words(job, run), fmt::format("{}", fmt::join(files, "\n"))});
    for (std::size_t s = 0; s < job.sensors.size(); ++s) {
      const auto& reading = run.readings[s];
      if (!reading) continue;
      readings.push_back({run.name, job.sensors[s].name,
                          reading->speed ? fmt::format("{:.0f} rpm", rpm(*reading->speed)) : "",
                          reading_words(job, job.sensors[s], *reading)});
    }
  }
  Parts parts{filled_columns(runs)};
  if (readings.size() > 1) parts.emplace_back(filled_columns(readings));
  return parts;
}

Parts measured_parts(const Job& job, const Result& result) {
  const std::optional<BeforeAfter> measured = before_and_after(job, result);
  if (!measured) return {};
  TextRows rows{{"Sensor", "Before: " + measured->first_run, "After: " + measured->last_run, "Change"}};
  for (const auto& [s, before, after] : measured->changes) {
    const Sensor& sensor = job.sensors[s];
    rows.push_back({sensor.name + (measured->are_peaks ? ", peak" : ""), sensor.scale.show(before),
                    sensor.scale.show(after),
                    before > 0 ? fmt::format("{:+.0f} %", 100 * (after / before - 1)) : ""});
  }
  return {Document::Table{rows}};
}

Parts warning_parts(const Warnings& warnings) {
  TextRows rows;
  for (const auto& [code, message] : warnings) rows.push_back({std::string(code.name), message});
  return rows.empty() ? lines_part("None.") : Parts{Document::Table{rows, false}};
}

}  // namespace

Document job_document(const Job& job, const Result& result) {
  const AnswerText answer = answer_text(job, result);
  const Parts measured = measured_parts(job, result);
  // Once a check run is taken, the news is what was fitted and what it did.
  const bool is_checked = !measured.empty();
  const std::string fitted = fmt::format("{}\n  beyond as found, with angles counted {}",
                                         carried_words(job, job.runs.back()), sense_words(job.conventions));
  return {
      job.title.empty() ? "Balancing job" : job.title,
      fmt::format("Balancing report by Heavyspot. Method: {}.", name_of(job.method, method_names)),
      {{is_checked ? "Weights fitted" : "Weights", lines_part(is_checked ? fitted : answer.weights, true)},
       {"Verdict",
        lines_part(answer.verdict.empty() ? "The job sets no limit to judge by." : answer.verdict)},
       {"Warnings", warning_parts(result.warnings)},
       {"Measured before and after", measured},
       {"Check run", lines_part(answer.check_run)},
       {"Weights for a further trim", lines_part(is_checked ? answer.weights : "")},
       {"Predicted with these weights", lines_part(answer.prediction)},
       {"Findings", lines_part(answer.findings)},
       {"Machine and conventions", machine_parts(job)},
       {"Runs", run_parts(job)},
       {"Plots", {balance_figure(job, result).panels}}}};
}

}  // namespace heavyspot
