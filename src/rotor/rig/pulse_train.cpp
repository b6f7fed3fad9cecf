#include "rotor/rig/pulse_train.h"

#include <algorithm>
#include <cmath>

namespace heavyspot {

double pulse_voltage(const RigKeyphase& keyphase, const Spin& spin, double rate_hz, const Dice& faults) {
  // All in periods of the pulse train.
  const double per_radian = keyphase.pulses_per_turn / two_pi;
  const double edge = std::max(2 * per_radian * spin.speed / rate_hz, 1e-6);
  const double width = std::max(keyphase.width, 2 * edge);
  const double periods = per_radian * spin.angle;
  const double pulse = std::floor(periods + edge / 2);
  const auto level_from = [&](double start, double length) {
    const double along = periods - pulse - start;
    return std::clamp(std::min(along, length - along) / edge + 0.5, 0.0, 1.0);
  };
  const auto draw = [&](int purpose) {
    return faults.uniform(3 * static_cast<std::int64_t>(pulse) + purpose);
  };

  double level = draw(0) < keyphase.missing ? 0 : level_from(0, width);
  if (draw(1) < keyphase.stray) {
    const double start = std::lerp(width, 1.0, 0.3 + 0.3 * draw(2));
    level = std::max(level, level_from(start, std::max(1.5 * edge, std::min(width, 0.05))));
  }
  return keyphase.height * (keyphase.falling ? 1 - level : level);
}

}  // namespace heavyspot
