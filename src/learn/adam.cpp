#include "learn/adam.h"

#include <cmath>

#include "core/vector_code.h"

namespace heavyspot::learn {
namespace {

constexpr double beta1 = 0.9;
constexpr double beta2 = 0.999;
constexpr float epsilon = 1e-8F;
/// Keeps the moments of a dead unit from decaying into subnormal numbers, on which processors crawl.
constexpr float least_moment = 1e-30F;

HEAVYSPOT_VECTOR_CLONES void adam_update(std::span<float> parameters, const float* gradient, float* mean,
                                         float* mean_square, float rate, float unbias) {
#pragma omp simd
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    mean[i] += static_cast<float>(1 - beta1) * (gradient[i] - mean[i]) + least_moment;
    mean_square[i] +=
        static_cast<float>(1 - beta2) * (gradient[i] * gradient[i] - mean_square[i]) + least_moment;
    parameters[i] -= rate * mean[i] / (std::sqrt(mean_square[i]) * unbias + epsilon);
  }
}

}  // namespace

void Adam::step(std::span<float> parameters, std::span<const float> gradient, double rate) {
  ++steps_;
  adam_update(parameters, gradient.data(), mean_.data(), mean_square_.data(),
              rate / (1 - std::pow(beta1, steps_)), 1 / std::sqrt(1 - std::pow(beta2, steps_)));
}

}  // namespace heavyspot::learn
