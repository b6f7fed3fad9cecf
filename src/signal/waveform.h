#pragma once

#include <span>
#include <vector>

namespace heavyspot {

/// A signal thinned for drawing. Point k lies at `first_s` + k × `step_s`.
struct Trace {
  double first_s = 0;
  double step_s = 0;
  std::vector<float> values;
};

/// At most `most_points` (two or more) of evenly spaced samples. Each group of samples gives its least and
/// its greatest, in the order in which they came, so that no spike is lost.
[[nodiscard]] Trace trace_of(std::span<const float> samples, double first_s, double rate_hz,
                             std::size_t most_points);

}  // namespace heavyspot
