#include "balance/influence/observations.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"

namespace heavyspot::influence {
namespace {

std::optional<Index> saved_row(const Job& job, const Row& row) {
  if (!job.coefficients) return std::nullopt;
  const auto& rows = job.coefficients->rows;
  const auto found = std::ranges::find_if(
      rows, [&](const Row& saved) { return saved.sensor == row.sensor && saved.condition == row.condition; });
  return found == rows.end() ? std::nullopt : std::optional(found - rows.begin());
}

RowData gather_row(const Job& job, const std::string& condition, std::size_t index) {
  const Sensor& sensor = job.sensors[index];
  RowData data{.row{.name = sensor.name,
                    .sensor = index,
                    .condition = condition,
                    .scale = sensor.scale,
                    .importance = sensor.importance}};
  for (const Run& run : job.runs) {
    const auto& reading = run.readings[index];
    if (run.condition != condition || !reading) continue;
    if (!reading->has_phase && reading->value != 0.0) {
      throw BadInput(code::bad_value,
                     fmt::format("run {} gives no phase for sensor {}: write it as \"170 @ 112\", or set "
                                 "method = \"amplitude-only\" if there is no phase to be had",
                                 in_quotes(run.name), in_quotes(sensor.name)));
    }
    data.observations.push_back({&run, &*reading});
    data.row.largest_reading = std::max(data.row.largest_reading, std::abs(reading->value - sensor.runout));
    if (!data.row.speed) data.row.speed = reading->speed;
  }
  data.saved = saved_row(job, data.row);
  return data;
}

}  // namespace

std::vector<RowData> gather_rows(const Job& job) {
  std::vector<std::string> conditions;
  std::vector<RowData> rows;
  for (const Run& run : job.runs) {
    if (std::ranges::find(conditions, run.condition) != conditions.end()) continue;
    conditions.push_back(run.condition);
    for (std::size_t sensor = 0; sensor < job.sensors.size(); ++sensor) {
      RowData data = gather_row(job, run.condition, sensor);
      if (!data.observations.empty()) rows.push_back(std::move(data));
    }
  }
  return rows;
}

bool carry_same_weights(const Run& a, const Run& b) {
  return std::ranges::equal(a.weights, b.weights,
                            [](Phasor x, Phasor y) { return std::abs(x - y) <= 1e-9 * std::abs(x); });
}

bool weights_differ(const Job& job) {
  return std::ranges::any_of(job.runs, [&](const Run& run) { return !carry_same_weights(run, job.runs[0]); });
}

std::string describe(const Row& row) {
  return "sensor " + in_quotes(row.name) + (row.condition.empty() ? "" : " at " + in_quotes(row.condition));
}

}  // namespace heavyspot::influence
