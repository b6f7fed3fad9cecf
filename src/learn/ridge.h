#pragma once

#include <functional>
#include <vector>

#include "core/matrix.h"

namespace heavyspot::learn {

/// Rows of inputs and the rows of outputs that go with them. Rows of one group are not independent, so they
/// are left out together.
struct ExampleGroup {
  ComplexMatrix inputs;
  ComplexMatrix outputs;
};

/// The map that minimises |inputs × map − outputs|² + penalty |map|². Real data give a real map.
struct Ridge {
  ComplexMatrix map;
  ComplexMatrix unexplained;  ///< penalty (inputsᴴ inputs + penalty)⁻¹

  /// From 0 for an input in a direction that the examples cover well to 1 for one that they do not cover.
  [[nodiscard]] double novelty(const ComplexVector& input) const;
};

struct RidgeChoice {
  double penalty = 0;  ///< As a share of the inputs' whole sum of squares
  Ridge fit;
  std::vector<Ridge> without;  ///< Fitted with each group left out in turn
};

/// Of two groups or more, whose inputs are not all zero.
[[nodiscard]] RidgeChoice fit_ridge(const std::vector<ExampleGroup>& groups, double penalty);

/// How badly a map that has not seen a group does on it.
using HeldOutLoss = std::function<double(std::size_t group, const ComplexMatrix& map)>;

/// With the penalty that leaves the least loss in all, when each group is left out in turn.
[[nodiscard]] RidgeChoice cross_validate_ridge(const std::vector<ExampleGroup>& groups,
                                               const HeldOutLoss& loss);

}  // namespace heavyspot::learn
