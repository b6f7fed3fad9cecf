#pragma once

#include "gear/gear_pair.h"

namespace heavyspot::gear {

inline constexpr double finest_accuracy = 6;
inline constexpr double coarsest_accuracy = 12;

/// One curve of AGMA 2001 and 2101: K_v = (1 + √(200 v) / A)^B.
class AgmaCurve {
 public:
  /// Throws `out_of_range` unless the standard draws a curve for this A_v.
  explicit AgmaCurve(double accuracy, bool in_us_form = false);

  [[nodiscard]] double end_velocity() const;
  /// Throws `out_of_range` past the end.
  [[nodiscard]] double operator()(double velocity) const;
  void require_on_curve(double velocity) const;

 private:
  double accuracy_;
  double per_velocity_;
  double b_;
  double a_;
};

/// A_v as given, or else from the measured pitch deviation, for the worse gear and rounded up.
[[nodiscard]] double accuracy_of(const GearPair& pair);

}  // namespace heavyspot::gear
