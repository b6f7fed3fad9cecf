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
  return measured.changes.empty() ? std::nullopt : std::optional(measured);
}

}  // namespace heavyspot
