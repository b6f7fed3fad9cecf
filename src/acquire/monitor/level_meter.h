#pragma once

#include <cmath>
#include <deque>
#include <span>

#include "core/conventions.h"

namespace heavyspot {

/// The overall level of one channel over about the last second. It needs no key-phase.
class LevelMeter {
 public:
  void push(std::span<const float> samples, double time_s);

  [[nodiscard]] double mean() const;
  /// True rms about the mean, true peak to peak, or half of that.
  [[nodiscard]] double level(Detector detector) const;

 private:
  struct Slice {
    double start_s = 0;
    double count = 0;
    double sum = 0;
    double squares = 0;
    float low = HUGE_VALF;
    float high = -HUGE_VALF;
  };
  [[nodiscard]] Slice whole() const;

  std::deque<Slice> slices_;
};

}  // namespace heavyspot
