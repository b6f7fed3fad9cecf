#pragma once

#include "balance/job.h"

namespace heavyspot {

/// What a plane has left for new pieces.
struct Room {
  Pieces kept;      ///< Of the last run, and there for good: welded on or drilled out
  Pieces staying;   ///< Those and the existing weights that stay, which fill holes
  Phasor base;      ///< What the plane carries beyond as found before any new piece
  double mass = 0;  ///< That new pieces may weigh together
};

[[nodiscard]] Room room_in(const Job& job, std::size_t plane);

/// What a plane carried beyond as found in the job's last run.
[[nodiscard]] Pieces last_pieces(const Job& job, std::size_t plane);
[[nodiscard]] ComplexVector last_weights(const Job& job);

}  // namespace heavyspot
