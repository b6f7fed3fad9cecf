#pragma once

namespace heavyspot {

/// One edge of the wanted direction, with the shape of the signal about it.
struct Pulse {
  double time_s = 0;     ///< Of the crossing halfway between the levels on either side
  double threshold = 0;  ///< That halfway level
  double height = 0;
  double rise_s = 0;    ///< About how long the edge takes
  double before_s = 0;  ///< Since the opposite edge
  double after_s = 0;   ///< Until the opposite edge
};

}  // namespace heavyspot
