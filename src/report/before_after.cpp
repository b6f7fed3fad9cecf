#include "report/before_after.h"

#include <algorithm>

#include "balance/sweep/measured_peak.h"
#include "balance/sweep/sweep_vectors.h"

namespace heavyspot {
namespace {

bool carries_nothing(const Run& run) {
  return std::ranges::count(run.weights, Phasor()) == std::ssize(run.weights);
}

double steady_size(const Reading& reading, const Sensor& sensor) {
  return std::abs(reading.value - (reading.has_phase ? sensor.runout : 0.0));
}

/// The last run is a trial unless the runs before it already give an answer.
bool ends_in_a_trial(Job job, const Result& result) {
  if (!learns_from_trials(job.method) || result.check_run) return false;
  job.runs.pop_back();
  try {
    static_cast<void>(estimate_machine(job));
    return false;
  } catch (const CannotAnswer&) {
    return true;
  }
}

std::vector<BeforeAfter::Change> changes_of_peaks(const Job& job, const Run& first) {
  const Job compensated = with_slow_roll(job);
  std::vector<BeforeAfter::Change> changes;
  for (std::size_t s = 0; s < job.sensors.size(); ++s) {
    if (const auto after = last_peak(compensated, s))
      changes.push_back({s, measured_peak(compensated, first, s).value().size, after->size});
  }
  return changes;
}

}  // namespace

std::optional<BeforeAfter> before_and_after(const Job& job, const Result& result) {
  const Run& last = job.runs.back();
  const Run& first = *std::ranges::find(job.runs, last.condition, &Run::condition);
  if (!carries_nothing(first) || carries_nothing(last) || ends_in_a_trial(job, result)) return std::nullopt;
  BeforeAfter measured{first.name, last.name};
  for (std::size_t s = 0; s < job.sensors.size(); ++s) {
    const auto& before = first.readings[s];
    const auto& after = last.readings[s];
    if (before && after)
      measured.changes.push_back(
          {s, steady_size(*before, job.sensors[s]), steady_size(*after, job.sensors[s])});
  }
  if (measured.changes.empty()) {
    measured.are_peaks = true;
    measured.changes = changes_of_peaks(job, first);
  }
  return measured.changes.empty() ? std::nullopt : std::optional(measured);
}

}  // namespace heavyspot
