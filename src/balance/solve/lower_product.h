#pragma once

#include "core/matrix.h"

namespace heavyspot {

/// Rounds a dimension up to what `add_lower_product` takes.
[[nodiscard]] constexpr Index padded(Index size) { return (size + 3) / 4 * 4; }

/// Adds leftᵀ × right to the lower triangle of `sum`, and leaves its upper triangle of no use. Every
/// dimension is `padded`. Most of an interior-point step is spent here, and Eigen cannot choose AVX2 at run
/// time.
void add_lower_product(const Matrix& left, const Matrix& right, Matrix& sum);

}  // namespace heavyspot
