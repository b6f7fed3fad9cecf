#include "report/bode_series.h"

#include <cmath>

namespace heavyspot {

void BodeSeries::add(double speed, Polar read) {
  amplitude.points.push_back({rpm({speed}), read.size});
  polar.points.push_back({read.angle_deg, read.size});
  if (read.size == 0) return;
  const double last = phase.points.empty() ? read.angle_deg : phase.points.back().y;
  phase.points.push_back({rpm({speed}), last + std::remainder(read.angle_deg - last, 360)});
}

}  // namespace heavyspot
