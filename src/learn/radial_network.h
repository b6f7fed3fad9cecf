#pragma once

#include <string>
#include <vector>

#include "core/matrix.h"

namespace heavyspot::learn {

/// How a unit's response falls with the distance d from its centre along one input, from smoothest to
/// roughest. When wide, the last three interpolate as quintic, cubic and linear splines do.
enum class Kernel {
  gaussian,     ///< exp(−d²)
  matern52,     ///< (1 + d + d²/3) exp(−d)
  matern32,     ///< (1 + d) exp(−d)
  exponential,  ///< exp(−d)
};
inline const std::vector<std::string> kernel_names{"gaussian", "matern-5/2", "matern-3/2", "exponential"};

/// One an input. A unit's response is their product.
using Kernels = std::vector<Kernel>;

inline constexpr Index most_radial_inputs = 6;

/// One hidden layer of radial units and a linear output. Points and centres are rows, measured in widths.
struct RadialNetwork {
  Kernels kernels;
  Matrix centres;
  Vector weights;
  double bias = 0;

  [[nodiscard]] Vector operator()(const Matrix& points) const;
};

/// A row for each point and a column for each centre.
[[nodiscard]] Matrix unit_responses(const Kernels& kernels, const Matrix& points, const Matrix& centres);

class BorderedCholesky;

/// Fills the square of `system` with the responses at `points` of units centred on them.
void fill_with_responses(BorderedCholesky& system, const Kernels& kernels, const Matrix& points);

}  // namespace heavyspot::learn
