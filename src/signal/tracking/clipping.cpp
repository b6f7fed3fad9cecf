#include "signal/tracking/clipping.h"

#include <cmath>

namespace heavyspot {

bool is_flat_at(const std::vector<Stretch>& stretches, std::size_t channel, float rail) {
  std::size_t at_rail = 0;
  std::size_t at_next_level = 0;
  float nearest = HUGE_VALF;
  for (const Stretch& stretch : stretches) {
    for (const float x : stretch.channel(channel)) {
      const float distance = std::abs(x - rail);
      if (distance > nearest) continue;
      if (distance == 0) {
        ++at_rail;
      } else {
        at_next_level = distance == nearest ? at_next_level + 1 : 1;
        nearest = distance;
      }
    }
  }
  // A coarsely digitised sine dwells on its top level at most 1 / (√2 − 1) = 2.4 times as long as on the
  // next.
  return at_next_level > 0 && at_rail > 4 * at_next_level;
}

}  // namespace heavyspot
