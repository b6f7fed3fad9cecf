#pragma once

#include "balance/influence/observations.h"

namespace heavyspot::influence {

/// Variances of the real part of each observation, which are also those of the imaginary part.
struct ReadingNoise {
  Vector measured;  ///< Seen within a recording or between repeated runs; 0 where there is neither
  Vector total;     ///< With the allowance for what changes from one run to the next
};

[[nodiscard]] ReadingNoise reading_noise(const RowData& data, const Repeatability& repeatability);

}  // namespace heavyspot::influence
