#pragma once

#include "balance/job.h"

namespace heavyspot {

/// What must be loaded for a job's method.
struct MethodNeeds {
  bool model = false;         ///< A rotor, and the geometry that ties sensors and planes to it
  bool sweeps = false;        ///< Recordings are used at every speed, so no steady reading is taken from them
  bool samples = false;       ///< The raw samples, besides the 1X vectors
  bool takes_sweeps = false;  ///< A recording that is a sweep is used as one, and any other as steady
};

[[nodiscard]] MethodNeeds needs_of(const Job& job);

}  // namespace heavyspot
