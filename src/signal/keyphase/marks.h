#pragma once

#include <optional>
#include <vector>

#include "signal/keyphase/pulse.h"

namespace heavyspot {

/// An instant at which the shaft angle is zero.
struct TurnMark {
  double time_s = 0;
  bool follows_on = false;     ///< Whether the mark before it is exactly one turn earlier
  std::optional<Pulse> pulse;  ///< Absent where a missing pulse was filled in
};

/// What a key-phase channel has shown so far.
struct Marks {
  std::vector<TurnMark> turns;
  std::vector<double> strays_s;          ///< Pulses that were left out from between marks
  std::vector<double> missing_s;         ///< Pulses that were filled in
  std::vector<float> unmatched_heights;  ///< Of edges that belong to no regular train
  bool has_index = true;                 ///< If not, zero is at an arbitrary one of several like pulses
};

}  // namespace heavyspot
