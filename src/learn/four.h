#pragma once

namespace heavyspot::learn {

/// Four doubles at any address, for loops under HEAVYSPOT_VECTOR_CLONES.
using Four [[gnu::vector_size(32), gnu::aligned(8), gnu::may_alias]] = double;

[[gnu::always_inline]] inline double dot_product(const double* a, const double* b, long count) {
  Four low{};
  Four high{};
  long i = 0;
  for (; i + 8 <= count; i += 8) {
    low += *reinterpret_cast<const Four*>(a + i) * *reinterpret_cast<const Four*>(b + i);
    high += *reinterpret_cast<const Four*>(a + i + 4) * *reinterpret_cast<const Four*>(b + i + 4);
  }
  low += high;
  double sum = low[0] + low[1] + low[2] + low[3];
  for (; i < count; ++i) sum += a[i] * b[i];
  return sum;
}

/// to += factor × from
[[gnu::always_inline]] inline void add_multiple(double* to, double factor, const double* from, long count) {
#pragma omp simd
  for (long i = 0; i < count; ++i) to[i] += factor * from[i];
}

}  // namespace heavyspot::learn
