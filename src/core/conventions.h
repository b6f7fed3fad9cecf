#pragma once

#include <complex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/units.h"

namespace heavyspot {

/// Inside the program a 1X signal is Re(X e^{iθ}), zero to peak, and a weight m e^{iφ} lies φ from the mark
/// with rotation. This file is the only place that turns users' conventions into those and back.
using Phasor = std::complex<double>;

enum class Sense { lag, lead };
enum class WeightAngles { against_rotation, with_rotation };
enum class Detector { peak, peak_to_peak, rms };

/// The words that files use, in the order of each enumeration.
inline const std::vector<std::string> sense_names{"lag", "lead"};
inline const std::vector<std::string> weight_angle_names{"against-rotation", "with-rotation"};
inline const std::vector<std::string> detector_names{"peak", "peak-to-peak", "rms"};

template <class Enum>
[[nodiscard]] const std::string& name_of(Enum value, const std::vector<std::string>& names) {
  return names.at(static_cast<std::size_t>(value));
}

/// A vector as people write it. The angle is in [0, 360).
struct Polar {
  double size = 0;
  double angle_deg = 0;
};

/// How an instrument's amplitudes relate to SI, zero to peak.
struct Scale {
  Unit unit{"counts"};
  Detector detector = Detector::peak;

  /// The SI peak value that the instrument shows as 1.
  [[nodiscard]] double in_si() const;
  /// "mm/s rms"
  [[nodiscard]] std::string label() const;
  /// "3.40 mm/s rms"
  [[nodiscard]] std::string show(double peak_si) const;
};

/// Also takes the trade's short forms, such as "pk", "0-p", "pp" and "p-p".
[[nodiscard]] Detector parse_detector(std::string_view text);

[[nodiscard]] double wrap_degrees(double angle_deg);

/// "236°", to `decimals` places and never "360°".
[[nodiscard]] std::string show_angle(double angle_deg, int decimals = 0);

[[nodiscard]] Phasor from_meter(double amplitude, double phase_deg, Sense sense, const Scale& scale = {});
[[nodiscard]] Polar to_meter(Phasor vibration, Sense sense, const Scale& scale = {});

/// A negative mass is a removal.
[[nodiscard]] Phasor from_weight(double mass, double angle_deg, WeightAngles sense);
[[nodiscard]] Polar to_weight(Phasor weight, WeightAngles sense);

/// The two sides of "170 @ 112" or "1.15 g @ 0". The angle is absent if there is no '@'.
struct VectorText {
  std::string size;
  std::optional<std::string> angle;
};
[[nodiscard]] VectorText split_vector(std::string_view text);

}  // namespace heavyspot
