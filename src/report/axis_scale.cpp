#include "report/axis_scale.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace heavyspot {
namespace {

double round_step(double at_least) {
  const double decade = std::pow(10.0, std::floor(std::log10(at_least)));
  for (const double multiple : {1.0, 2.0, 5.0}) {
    if (multiple * decade >= at_least) return multiple * decade;
  }
  return 10 * decade;
}

}  // namespace

AxisScale::AxisScale(const Axis& axis, const std::vector<double>& values, int ticks_wanted)
    : logarithmic_(axis.logarithmic) {
  const auto along = [&](double value) { return logarithmic_ ? std::log10(value) : value; };
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const double value : values) {
    if (const double place = along(value); std::isfinite(place)) {
      low = std::min(low, place);
      high = std::max(high, place);
    }
  }
  if (low > high) low = high = 0;
  if (axis.least) low = along(*axis.least);
  if (axis.most) high = along(*axis.most);
  if (!(high - low > 1e-6 * std::abs(low))) high = low + (low == 0 ? 1 : 0.1 * std::abs(low));
  step_ = round_step((high - low) / ticks_wanted);
  if (axis.tick_step) step_ = *axis.tick_step * std::ceil(step_ / *axis.tick_step / 2);
  if (logarithmic_) step_ = std::max(step_, 1.0);
  least_ = axis.least ? low : std::floor(low / step_ + 1e-9) * step_;
  most_ = axis.most ? high : std::ceil(high / step_ - 1e-9) * step_;
}

double AxisScale::share(double value) const {
  return ((logarithmic_ ? std::log10(value) : value) - least_) / span();
}

void AxisScale::widen_to(double wider_span, int ticks_wanted) {
  least_ -= (wider_span - span()) / 2;
  most_ = least_ + wider_span;
  step_ = round_step(wider_span / ticks_wanted);
}

std::vector<double> AxisScale::ticks() const {
  std::vector<double> all;
  for (auto k = std::lround(std::ceil(least_ / step_ - 1e-9)); k * step_ <= most_ + 1e-9 * step_; ++k) {
    all.push_back(logarithmic_ ? std::pow(10.0, k * step_) : k * step_);
  }
  return all;
}

std::string AxisScale::label(double tick) { return fmt::format("{:.6g}", tick); }

}  // namespace heavyspot
