#pragma once

#include <complex>
#include <vector>

#include "core/units.h"
#include "signal/keyphase/marks.h"

namespace heavyspot {

/// One channel over the two turns about a mark, in the channel's raw numbers.
struct TurnSample {
  std::complex<float> first;   ///< 1X, through a Hann window in angle that nulls the offset and other orders
  std::complex<float> second;  ///< 2X
  float mean = 0;
  float variance = 0;
  bool is_clipped = false;
};

struct Turn {
  double time_s = 0;  ///< Of the mark
  Speed speed;
  std::vector<TurnSample> channels;  ///< In the order in which they were asked for
};

/// A whole record against shaft angle.
struct Track {
  Marks marks;
  std::vector<Turn> turns;  ///< One for each mark with a whole turn of samples on either side
  double rate_hz = 0;
};

}  // namespace heavyspot
