#pragma once

#include "core/matrix.h"

namespace heavyspot {

/// Turns the lower triangle of a positive semidefinite matrix into L, with L Lᵀ equal to it. A variable
/// that the earlier ones determine gets a zero column, where a library's factorisation would fail.
void factor_semidefinite(Matrix& matrix);

/// Solves L Lᵀ x = `right` in place. The variable of a zero column becomes zero.
void solve_factored(const Matrix& lower, Vector& right);

/// (L Lᵀ)⁻¹
[[nodiscard]] Matrix inverse_of_factored(const Matrix& lower);

}  // namespace heavyspot
