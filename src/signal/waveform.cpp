#include "signal/waveform.h"

#include <algorithm>

namespace heavyspot {

Trace trace_of(std::span<const float> samples, double first_s, double rate_hz, std::size_t most_points) {
  if (samples.size() <= most_points) return {first_s, 1 / rate_hz, {samples.begin(), samples.end()}};
  const std::size_t group = (samples.size() - 1) / (most_points / 2) + 1;
  const double step_s = group / rate_hz / 2;
  Trace trace{first_s + (step_s - 1 / rate_hz) / 2, step_s};
  for (std::size_t first = 0; first < samples.size(); first += group) {
    const auto part = samples.subspan(first, std::min(group, samples.size() - first));
    const auto [least, most] = std::ranges::minmax_element(part);
    trace.values.insert(trace.values.end(), {*std::min(least, most), *std::max(least, most)});
  }
  return trace;
}

}  // namespace heavyspot
