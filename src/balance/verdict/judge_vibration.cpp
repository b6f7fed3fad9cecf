#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "balance/prediction.h"
#include "balance/solve/solve.h"
#include "balance/sweep/measured_peak.h"
#include "balance/sweep/sweep_vectors.h"
#include "balance/verdict/standards.h"
#include "balance/verdict/verdict.h"
#include "core/statistics.h"

namespace heavyspot {
namespace {

/// The 95 % radius of a broadband reading, as a share of it.
constexpr double broadband_radius = 0.05;

Level highest(const std::vector<Prediction>& predicted, const RowGroup& group) {
  const Index i = std::ranges::max(
      group, {}, [&](Index k) { return std::abs(predicted[k].value) + predicted[k].radius95; });
  return {std::abs(predicted[i].value), predicted[i].radius95};
}

/// For a method that predicts no vibration, the last sweep's peak as it was measured.
std::optional<Level> swept_level(const Job& job, std::size_t sensor) {
  const auto peak = last_peak(with_slow_roll(job), sensor);
  return peak ? std::optional(Level{peak->size, peak->radius95}) : std::nullopt;
}

void judge_own_limits(const Evidence& evidence, const std::vector<Prediction>& next, Verdict& verdict) {
  const Job& job = evidence.job;
  const auto last = predict(evidence.machine, evidence.last_weights);
  const std::string rule = "The job's limit on 1X vibration";
  std::vector<bool> is_judged(job.sensors.size());
  for (const RowGroup& group : group_rows(evidence.machine)) {
    const Row& row = evidence.machine.rows[group.front()];
    const auto limit = limit_on(row, job.verdict.vibration);
    if (!limit) continue;
    is_judged[row.sensor.value()] = true;
    Level fitted = highest(last, group);
    // The fit smooths over the runs, and must not pass a rotor that the instrument failed.
    if (const Reading* reading = last_reading(job, row)) {
      fitted.value =
          std::max(fitted.value, std::abs(reading->value - job.sensors[row.sensor.value()].runout));
    }
    verdict.criteria.push_back({rule, label_of(row), row.scale, *limit, fitted, highest(next, group)});
    if (is_missed_by_last_run(job, row)) verdict.criteria.back().last_run.reset();
  }
  for (std::size_t s = 0; s < job.sensors.size(); ++s) {
    const auto limit = job.verdict.vibration[s];
    if (limit && !is_judged[s])
      verdict.criteria.push_back(
          {rule, job.sensors[s].name, job.sensors[s].scale, *limit, swept_level(job, s)});
  }
}

/// The rms velocity for a 1X of 1, where the sensor reads the same housing motion as the broadband figure.
std::optional<double> velocity_per_size(const Row& row) {
  if (row.scale.unit.dimension == Dimension::velocity) return 1 / std::numbers::sqrt2;
  if (row.scale.unit.dimension == Dimension::acceleration && row.speed)
    return 1 / (std::numbers::sqrt2 * row.speed->si);
  return std::nullopt;
}

/// Balancing changes the 1X and leaves the rest of the spectrum as it was.
Level broadband_after(double broadband, double first_order, Level predicted) {
  const auto with = [&](double whole, double after) {
    return std::sqrt(std::max(0.0, square(whole) - square(first_order)) + square(after));
  };
  const double value = with(broadband, predicted.value);
  return {value, with((1 + broadband_radius) * broadband, predicted.value + predicted.radius95) - value};
}

void judge_zones(const Evidence& evidence, const ZoneRule& zones, const std::vector<Prediction>& next,
                 Verdict& verdict) {
  const auto boundaries = zone_boundaries(zones);
  // A scale turns SI peak values into the user's, so an rms value is held as √2 times itself.
  const auto graded = [&](Level rms) {
    return Level{std::numbers::sqrt2 * rms.value, std::numbers::sqrt2 * rms.radius95,
                 zone_of(rms.value, zones)};
  };
  const Criterion blank{fmt::format("ISO 20816-3:2022, {}, {} support, zone {:c} or better",
                                    zones.is_large ? "above 300 kW" : "15 to 300 kW",
                                    zones.is_flexible ? "flexible" : "rigid", 'A' + zones.worst_accepted),
                        "broadband velocity",
                        {parse_unit("mm/s", Dimension::velocity), Detector::rms},
                        std::numbers::sqrt2 * boundaries.at(zones.worst_accepted)};
  const std::size_t before = verdict.criteria.size();
  for (const RowGroup& group : group_rows(evidence.machine)) {
    const Row& row = evidence.machine.rows[group.front()];
    const Reading* reading = last_reading(evidence.job, row);
    if (reading == nullptr || !reading->broadband) continue;
    Criterion& criterion = verdict.criteria.emplace_back(blank);
    criterion.subject = label_of(row);
    const std::optional<double> factor = velocity_per_size(row);
    const double first_order = factor.value_or(0) * std::abs(reading->value);
    const double broadband = std::max(*reading->broadband, first_order);  // The whole is no less than its 1X.
    criterion.last_run = graded({broadband, broadband_radius * broadband});
    if (!factor || group.size() > 1) continue;
    const Level after = highest(next, group);
    criterion.predicted =
        graded(broadband_after(broadband, first_order, {*factor * after.value, *factor * after.radius95}));
  }
  if (verdict.criteria.size() > before) return;
  verdict.criteria.push_back(blank);
  verdict.warnings.push_back(
      {code::verdict_incomplete,
       "zones are for broadband velocity, which the last run lacks: give it broadband "
       "readings, or record it with a velocity sensor or an accelerometer at 2048 Hz or more"});
}

}  // namespace

void judge_vibration(const Evidence& evidence, Verdict& verdict) {
  const VerdictOptions& rules = evidence.job.verdict;
  if (!rules.zones && rules.vibration.empty()) return;
  const auto next = predict(evidence.machine, evidence.new_weights);
  if (rules.zones) judge_zones(evidence, *rules.zones, next, verdict);
  if (!rules.vibration.empty()) judge_own_limits(evidence, next, verdict);
}

}  // namespace heavyspot
