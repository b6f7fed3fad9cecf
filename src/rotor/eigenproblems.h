#pragma once

#include "core/matrix.h"

namespace heavyspot {

template <class Values, class Vectors>
struct EigenPairs {
  Values values;
  Vectors vectors;  ///< A column for each value
};

/// Of a small real matrix, in no order. The vectors have unit length.
[[nodiscard]] EigenPairs<ComplexVector, ComplexMatrix> general_eigenpairs(const Matrix& matrix);

/// Of a small symmetric matrix, by rising value. The vectors are orthonormal.
[[nodiscard]] EigenPairs<Vector, Matrix> symmetric_eigenpairs(const Matrix& matrix);

/// Numbers that look random and are the same in every call: a start that favours no mode.
[[nodiscard]] Matrix arbitrary_columns(Index rows, Index columns);

}  // namespace heavyspot
