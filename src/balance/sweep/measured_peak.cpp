#include "balance/sweep/measured_peak.h"

#include <algorithm>
#include <cmath>

#include "balance/sweep/sweep_vectors.h"
#include "signal/tracking/pace.h"

namespace heavyspot {
namespace {

MeasuredPeak peak_of_channel(const SweepVectors& sweep, Index channel, Phasor runout) {
  constexpr double radius95_in_deviations = 2.45;
  const auto [least, most] = std::ranges::minmax(sweep.turns, {}, &SweepPoint::speed);
  MeasuredPeak peak{.speed{least.speed}, .slowest{least.speed}, .fastest{most.speed}};
  for (const SweepVectors& leg : legs_of(sweep)) {
    for (const Window& window : Pace(leg.turns).windows(peak_keeping_width)) {
      const double size = std::abs(window.mean([&](Index k) { return leg.vectors(k, channel); }) - runout);
      if (size <= peak.size) continue;
      peak.size = size;
      peak.speed = {window.mean([&](Index k) { return leg.turns[k].speed; })};
      const double variance =
          window.mean([&](Index k) { return leg.variances(k, channel) * window.weights[k - window.first]; });
      peak.radius95 = radius95_in_deviations * std::sqrt(variance);
    }
  }
  return peak;
}

}  // namespace

std::optional<MeasuredPeak> measured_peak(const Job& job, const Run& run, std::size_t sensor) {
  for (const RunRecording& recording : run.recordings) {
    const auto input = std::ranges::find(recording.inputs, sensor, &RunRecording::Input::sensor);
    if (!recording.is_sweep || input == recording.inputs.end()) continue;
    const MeasuredPeak peak = peak_of_channel(sweep_vectors(job, recording), input - recording.inputs.begin(),
                                              job.sensors[sensor].runout);
    if (peak.size > 0) return peak;
  }
  return std::nullopt;
}

std::optional<MeasuredPeak> last_peak(const Job& job, std::size_t sensor) {
  if (job.runs.empty()) return std::nullopt;
  const Run& first = *std::ranges::find(job.runs, job.runs.back().condition, &Run::condition);
  const auto before = measured_peak(job, first, sensor);
  const auto after = measured_peak(job, job.runs.back(), sensor);
  const bool passes_it = before && after && before->speed.si >= 0.97 * after->slowest.si &&
                         before->speed.si <= 1.03 * after->fastest.si;
  return passes_it ? after : std::nullopt;
}

}  // namespace heavyspot
