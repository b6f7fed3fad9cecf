#pragma once

#include <string>
#include <vector>

namespace heavyspot::views {

/// The window through which a segment is transformed.
enum class Taper { hann, flat_top, hamming, blackman_harris, rectangular };
inline const std::vector<std::string> taper_names{"hann", "flat-top", "hamming", "blackman-harris",
                                                  "rectangular"};

/// Periodic, and scaled so that a sine on a line reads its own amplitude there.
[[nodiscard]] std::vector<float> taper_weights(Taper taper, std::size_t length);

/// The share of its amplitude that a sine reads at so many lines from it.
[[nodiscard]] double taper_gain(Taper taper, double lines);

/// How many lines' worth of noise one line takes in.
[[nodiscard]] double noise_lines(Taper taper);

/// How far, up to half a line, a sine lies from its highest line, whose neighbours read these shares of it.
[[nodiscard]] double offset_of_tone(Taper taper, double higher, double lower);

}  // namespace heavyspot::views
