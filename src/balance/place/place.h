#pragma once

#include <vector>

#include "balance/place/place_plane.h"
#include "balance/solve/solve.h"

namespace heavyspot {

namespace code {
inline constexpr Code placement_short{"placement-short"};
inline constexpr Code placement_unproven{"placement-unproven"};
inline constexpr Code pieces_opposed{"pieces-opposed"};
}  // namespace code

struct Placed {
  ComplexVector ideal;                ///< The solution's weights, unless a plane fell short
  std::vector<Placement> placements;  ///< One a plane
  Warnings warnings;

  [[nodiscard]] ComplexVector weights() const;
};

/// Turns a solution into pieces, choosing among the stock planes' ways together. Where a plane cannot take
/// its weight, the others are solved again for what it can take: half of a couple would do harm.
[[nodiscard]] Placed place(const Job& job, const Sensitivity& machine, const Solution& solution);

}  // namespace heavyspot
