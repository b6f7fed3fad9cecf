#pragma once

#include <utility>
#include <vector>

#include "signal/tracking/sweep.h"

namespace heavyspot {

/// A weighted mean of consecutive turns or steps.
struct Window {
  std::ptrdiff_t first = 0;
  std::vector<float> weights;

  /// Of `value_at(k)`.
  template <class Value>
  [[nodiscard]] auto mean(const Value& value_at) const {
    decltype(value_at(first) * 1.0) sum{};
    for (std::ptrdiff_t k = 0; k < std::ssize(weights); ++k) sum += value_at(first + k) * double{weights[k]};
    return sum;
  }
};

/// Measures a sweep's time in units of τ = |α|^(−1/2), the time that it takes to pass a lightly damped
/// critical. Windows and steps that are even in this measure suit any history of speed, dwells included.
class Pace {
 public:
  explicit Pace(std::vector<SweepPoint> turns);

  [[nodiscard]] const std::vector<SweepPoint>& turns() const { return turns_; }

  /// Gaussian windows over the turns, with a standard deviation of `width` τ. A mode rings long after its
  /// critical, at a beat that no cheap time step can follow; they take that out of record and model alike.
  [[nodiscard]] std::vector<Window> windows(double width) const;

  /// The motion at any time, and τ there.
  [[nodiscard]] std::pair<SweepPoint, double> motion_and_unit_at(double time_s) const;

 private:
  std::vector<SweepPoint> turns_;
  std::vector<double> units_s_;  ///< τ at each turn
  std::vector<double> elapsed_;  ///< ∫ dt / τ
};

}  // namespace heavyspot
