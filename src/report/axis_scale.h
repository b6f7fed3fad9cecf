#pragma once

#include <string>
#include <vector>

#include "report/figure.h"

namespace heavyspot {

/// An axis with its range settled.
class AxisScale {
 public:
  /// Covers `values`, out to round numbers, wherever `axis` leaves an end open.
  AxisScale(const Axis& axis, const std::vector<double>& values, int ticks_wanted);

  /// 0 at the low end and 1 at the high end.
  [[nodiscard]] double share(double value) const;
  [[nodiscard]] double span() const { return most_ - least_; }
  /// Widens the range about its middle.
  void widen_to(double span, int ticks_wanted);

  [[nodiscard]] std::vector<double> ticks() const;
  [[nodiscard]] static std::string label(double tick);

 private:
  bool logarithmic_;
  double least_ = 0;  ///< Like `most_` and `step_`, in decades on a logarithmic axis
  double most_ = 1;
  double step_ = 1;
};

}  // namespace heavyspot
