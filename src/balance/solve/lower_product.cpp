#include "balance/solve/lower_product.h"

#include <cstring>

#include "core/vector_code.h"

namespace heavyspot {

HEAVYSPOT_VECTOR_CLONES void add_lower_product(const Matrix& left, const Matrix& right, Matrix& sum) {
  using Lanes [[gnu::vector_size(32)]] = double;
  const Index length = left.rows();
  for (Index i = 0; i < left.cols(); i += 4) {
    for (Index j = 0; j < i + 4; j += 2) {
      Lanes block[8] = {};  // Four columns of the left by two of the right
      for (Index k = 0; k < length; k += 4) {
#pragma GCC unroll 8
        for (int n = 0; n < 8; ++n) {
          Lanes a;
          Lanes b;
          std::memcpy(&a, left.data() + (i + n % 4) * length + k, sizeof a);
          std::memcpy(&b, right.data() + (j + n / 4) * length + k, sizeof b);
          block[n] += a * b;
        }
      }
#pragma GCC unroll 8
      for (int n = 0; n < 8; ++n)
        sum(i + n % 4, j + n / 4) += block[n][0] + block[n][1] + block[n][2] + block[n][3];
    }
  }
}

}  // namespace heavyspot
