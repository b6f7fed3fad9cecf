#include "report/before_after.h"

#include <algorithm>

namespace heavyspot {
namespace {

bool carries_nothing(const Run& run) {
  return std::ranges::count(run.weights, Phasor()) == std::ssize(run.weights);
}

double steady_size(const Reading& reading, const Sensor& sensor) {
  return std::abs(reading.value - (reading.has_phase ? sensor.runout : 0.0));
}

using run_up::FittedCurve;

/// Nothing if the second sweep stopped short of the first's peak, as
/// it would then seem to have lowered it.
std::optional<BeforeAfter::Change> change_of_peak(const FittedCurve& before, const FittedCurve& after) {
  const auto size_of = [](Phasor value) { return std::abs(value); };
  const auto peak = std::ranges::max_element(before.measured, {}, size_of);
  const double peak_speed = before.speeds[peak - before.measured.begin()];
  const auto [least, most] = std::ranges::minmax(after.speeds);
  if (peak_speed < 0.97 * least || peak_speed > 1.03 * most) return std::nullopt;
  return {{before.sensor, std::abs(*peak), std::abs(std::ranges::max(after.measured, {}, size_of))}};
}

std::vector<BeforeAfter::Change> changes_of_peaks(const std::vector<FittedCurve>& curves, std::size_t first,
                                                  std::size_t last) {
  std::vector<BeforeAfter::Change> changes;
  for (const FittedCurve& before : curves) {
    for (const FittedCurve& after : curves) {
      if (before.run != first || after.run != last || before.sensor != after.sensor) continue;
      if (const auto change = change_of_peak(before, after)) changes.push_back(*change);
    }
  }
  return changes;
}

}  // namespace

std::optional<BeforeAfter> before_and_after(const Job& job, const Result& result) {
  const Run& last = job.runs.back();
  const Run& first = *std::ranges::find(job.runs, last.condition, &Run::condition);
  if (!carries_nothing(first) || carries_nothing(last) ||
      (learns_from_trials(job.method) && !result.check_run))
    return std::nullopt;
  BeforeAfter measured{first.name, last.name};
  for (std::size_t s = 0; s < job.sensors.size(); ++s) {
    const auto& before = first.readings[s];
    const auto& after = last.readings[s];
    if (before && after)
      measured.changes.push_back(
          {s, steady_size(*before, job.sensors[s]), steady_size(*after, job.sensors[s])});
  }
  if (const auto* fit = std::get_if<run_up::Findings>(&result.findings);
      fit != nullptr && measured.changes.empty()) {
    measured.are_peaks = true;
    measured.changes = changes_of_peaks(fit->curves, &first - job.runs.data(), job.runs.size() - 1);
  }
  return measured.changes.empty() ? std::nullopt : std::optional(measured);
}

}  // namespace heavyspot
