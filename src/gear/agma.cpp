#include "gear/agma.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/errors.h"
#include "core/statistics.h"

namespace heavyspot::gear {
namespace {

constexpr double feet_a_minute = 60 / 0.3048;

}  // namespace

AgmaCurve::AgmaCurve(double accuracy, bool in_us_form)
    : accuracy_(accuracy),
      per_velocity_(in_us_form ? feet_a_minute : 200),
      b_(0.25 * std::cbrt(square(accuracy - 5))),
      a_(50 + 56 * (1 - b_)) {
  if (accuracy >= finest_accuracy && accuracy <= coarsest_accuracy) return;
  throw CannotAnswer(
      code::out_of_range,
      fmt::format("there is no curve for Av {:g} (Qv {:g}): they run from Av 6 to 12, which is Qv 11 "
                  "to 5. Use ISO method B",
                  accuracy, 17 - accuracy));
}

double AgmaCurve::end_velocity() const { return square(a_ + 14 - accuracy_) / per_velocity_; }

void AgmaCurve::require_on_curve(double velocity) const {
  if (velocity <= end_velocity() * (1 + 1e-9)) return;
  throw CannotAnswer(
      code::out_of_range,
      fmt::format("the curve for Av {:g} ends at {:.2f} m/s ({:.0f} ft/min), short of {:.2f} m/s: use "
                  "{}ISO method B",
                  accuracy_, end_velocity(), end_velocity() * feet_a_minute, velocity,
                  accuracy_ > finest_accuracy ? "more accurate gears, or " : ""));
}

double AgmaCurve::operator()(double velocity) const {
  require_on_curve(velocity);
  return std::pow(1 + std::sqrt(per_velocity_ * velocity) / a_, b_);
}

double accuracy_of(const GearPair& pair) {
  if (pair.accuracy || !pair.pitch_deviation)
    return needed(pair.accuracy, "accuracy (Av), quality (Qv) or pitch_deviation");
  // The smaller gear has the tighter tolerance, so the same deviation makes it the worse.
  const double module_mm = 1e3 * needed(pair.module, "module, to turn pitch_deviation into Av");
  const double diameter_mm = 1e3 * pair.pitch_diameter(0);
  const double tolerance_um =
      0.3 * module_mm + (diameter_mm <= 400 ? 0.003 * diameter_mm + 5.2 : 0.12 * std::sqrt(diameter_mm) + 4);
  return std::max(finest_accuracy, std::ceil(5 + 2 * std::log2(1e6 * *pair.pitch_deviation / tolerance_um)));
}

}  // namespace heavyspot::gear
