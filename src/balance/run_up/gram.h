#pragma once

#include "core/matrix.h"

namespace heavyspot::run_up {

/// Rounds a dimension up to what `lower_gram` takes.
[[nodiscard]] constexpr Index padded(Index size) { return (size + 3) / 4 * 4; }

/// The lower triangle of AᵀA; the upper is of no use. Both of A's dimensions are `padded`. Eigen cannot
/// choose AVX2 at run time.
[[nodiscard]] Matrix lower_gram(const Matrix& columns);

}  // namespace heavyspot::run_up
