#pragma once

#include <vector>

#include "balance/solve/span.h"

namespace heavyspot {

/// Over complex x and real radii, minimise Σ radii + ½ |squares(x)|², with each residual of `discs` no
/// larger than its radius. Every balancing objective takes this form, a second-order cone program.
/// It must be feasible, and scaled so that the residuals that matter are of order 1.
struct DiscProgram {
  static constexpr Index unit_radius = -1;

  Residuals discs;
  std::vector<Index> radius_of;  ///< For each disc, which radius bounds it, or `unit_radius`
  Index radii = 0;
  Residuals squares;  ///< May have no rows
};

struct DiscSolution {
  ComplexVector x;
  Vector radii;
};

/// A primal-dual interior-point method with Mehrotra's corrector, on every disc at once. It stops when the
/// duality gap is under `tolerance` of the objective. `start` need not be feasible.
[[nodiscard]] DiscSolution interior_point(const DiscProgram& program, const ComplexVector& start,
                                          double tolerance);

/// The same answer. Of many discs few decide it, so it solves for some and adds those left outside.
[[nodiscard]] ComplexVector solve_discs(const DiscProgram& program, const ComplexVector& start,
                                        double tolerance);

}  // namespace heavyspot
