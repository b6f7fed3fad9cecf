#include "signal/extremes.h"

#include "core/vector_code.h"

namespace heavyspot {

HEAVYSPOT_VECTOR_CLONES std::pair<float, float> extremes(std::span<const float> samples) {
  const float* x = samples.data();
  float low = x[0];
  float high = x[0];
#pragma omp simd reduction(min : low) reduction(max : high)
  for (std::size_t i = 0; i < samples.size(); ++i) {
    low = x[i] < low ? x[i] : low;
    high = x[i] > high ? x[i] : high;
  }
  return {low, high};
}

}  // namespace heavyspot
