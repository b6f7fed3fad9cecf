#pragma once

#include "core/conventions.h"
#include "report/figure.h"

namespace heavyspot {

/// One curve on each of a Bode plot's panels.
struct BodeSeries {
  /// Only the amplitude carries the label.
  explicit BodeSeries(const Series& like)
      : amplitude(like), phase{"", {}, like.style, like.colour}, polar(phase) {}

  /// The phase runs on from the last point without a jump.
  void add(double speed, Polar read);

  Series amplitude;
  Series phase;
  Series polar;
};

}  // namespace heavyspot
