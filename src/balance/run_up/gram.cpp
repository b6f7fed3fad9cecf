#include "balance/run_up/gram.h"

#include <cstring>

#include "core/vector_code.h"

namespace heavyspot::run_up {

HEAVYSPOT_VECTOR_CLONES Matrix lower_gram(const Matrix& columns) {
  using Doubles [[gnu::vector_size(32)]] = double;
  const Index length = columns.rows();
  Matrix gram = Matrix::Zero(columns.cols(), columns.cols());
  for (Index i = 0; i < columns.cols(); i += 4) {
    for (Index j = 0; j < i + 4; j += 2) {
      Doubles block[8] = {};  // Four columns by two
      for (Index k = 0; k < length; k += 4) {
#pragma GCC unroll 8
        for (int n = 0; n < 8; ++n) {
          Doubles a;
          Doubles b;
          std::memcpy(&a, columns.data() + (i + n % 4) * length + k, sizeof a);
          std::memcpy(&b, columns.data() + (j + n / 4) * length + k, sizeof b);
          block[n] += a * b;
        }
      }
#pragma GCC unroll 8
      for (int n = 0; n < 8; ++n)
        gram(i + n % 4, j + n / 4) = block[n][0] + block[n][1] + block[n][2] + block[n][3];
    }
  }
  return gram;
}

}  // namespace heavyspot::run_up
