#pragma once

#include <optional>
#include <string>

#include "balance/job.h"

namespace heavyspot::model_based {

/// The unbalance at a plane or a disc.
struct FoundUnbalance {
  std::string name;
  Length position;
  Phasor amount;  ///< kg m, from the weights' zero, with rotation
  Mass mass;      ///< Whose eccentricity it is: the disc there, or else the whole rotor
  std::optional<double> radius95;
};

/// Named for the plane at `position`, or else the disc.
[[nodiscard]] FoundUnbalance unbalance_at(const Job& job, double position, Phasor amount);

}  // namespace heavyspot::model_based
