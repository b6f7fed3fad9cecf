#pragma once

#include <optional>
#include <vector>

#include "balance/sensitivity.h"

namespace heavyspot {

struct DependentPlane {
  Index plane = 0;
  double own_share = 0;             ///< Of its effect
  std::optional<Index> most_alike;  ///< None if it has no effect at all
};

struct Independence {
  /// Planes × unknowns, orthonormal: the combinations of weights whose effects the rows tell apart.
  ComplexMatrix directions;
  std::vector<DependentPlane> dropped;
  /// The planes share the work, and the rows tell fewer effects apart than there are planes or rows.
  bool rows_repeat = false;
};

/// Darlow's test of `planes` on the rows times `weights`: Gram-Schmidt, largest column first. A plane needs
/// `least_share` of its effect to be its own; by default 0.2, or less where measured noise allows. At 0 all
/// stay. Where planes outnumber rows none is dropped, so that they can share the work.
[[nodiscard]] Independence test_independence(const Sensitivity& machine, const Vector& weights,
                                             std::vector<Index> planes, std::optional<double> least_share);

}  // namespace heavyspot
