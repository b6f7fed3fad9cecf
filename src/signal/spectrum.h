#pragma once

#include <span>
#include <vector>

namespace heavyspot {

/// Line k lies at k × `step_hz`.
struct Spectrum {
  double step_hz = 0;
  std::vector<double> amplitudes;  ///< Zero to peak: a sine on a line reads its own amplitude there
};

/// Through a Hann window, without the mean. A record longer than `longest_segment` is cut into segments that
/// overlap by half, whose powers are averaged. Needs at least four samples.
[[nodiscard]] Spectrum amplitude_spectrum(std::span<const float> samples, double rate_hz,
                                          std::size_t longest_segment = 1 << 16);

}  // namespace heavyspot
