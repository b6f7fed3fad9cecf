#include "signal/tracking/turn_sums.h"

#include <algorithm>

#include "core/vector_code.h"

namespace heavyspot {

HEAVYSPOT_VECTOR_CLONES void TurnWeights::fill(const TurnShape& turn) {
  const auto a = static_cast<float>(turn.start_excess);
  const auto b = static_cast<float>(turn.end_excess);
#pragma omp simd
  for (std::size_t i = 0; i < frames_; ++i) {
    const float u = share_[i];
    const float v = 1 - u;
    const float turned = u + u * v * (a * v - b * u);
    const float weight = step_[i] * (1 + a * v * (1 - 3 * u) - b * u * (2 - 3 * u));
    // Taylor series in p = θ/2 − π/2, good to 1e-7 over the turn and, unlike std::sin, vectorised.
    const float p = std::numbers::pi_v<float> * (turned - 0.5F);
    const float q = p * p;
    const float half_cos =
        -p *
        (1 - q * (1 / 6.F - q * (1 / 120.F - q * (1 / 5040.F - q * (1 / 362880.F - q * (1 / 39916800.F))))));
    const float half_sin =
        1 - q * (0.5F - q * (1 / 24.F - q * (1 / 720.F - q * (1 / 40320.F -
                                                              q * (1 / 3628800.F - q * (1 / 479001600.F))))));
    const float c = half_cos * half_cos - half_sin * half_sin;
    const float s = 2 * half_cos * half_sin;
    cos_[i] = weight * c;
    sin_[i] = weight * s;
    tilt_[i] = half_cos;
    cos2_[i] = weight * (c * c - s * s);
    sin2_[i] = weight * 2 * c * s;
  }
}

HEAVYSPOT_VECTOR_CLONES void TurnWeights::set_even(const TurnShape& turn, double first_s, double interval_s,
                                                   std::size_t frames) {
  frames_ = frames;
  const auto first = static_cast<float>((first_s - turn.start_s) / turn.period_s);
  const auto step = static_cast<float>(interval_s / turn.period_s);
#pragma omp simd
  for (int i = 0; i < static_cast<int>(frames); ++i) {
    share_[i] = first + step * static_cast<float>(i);
    step_[i] = step;
  }
  fill(turn);
}

void TurnWeights::set_uneven(const TurnShape& turn, std::span<const double> times_s,
                             std::span<const double> intervals_s) {
  frames_ = times_s.size();
  for (std::size_t i = 0; i < frames_; ++i) {
    share_[i] = static_cast<float>((times_s[i] - turn.start_s) / turn.period_s);
    step_[i] = static_cast<float>(intervals_s[i] / turn.period_s);
  }
  fill(turn);
}

HEAVYSPOT_VECTOR_CLONES void TurnWeights::add(const float* samples, float origin, TurnSums& sums) const {
  float c = 0, s = 0, tc = 0, ts = 0, c2 = 0, s2 = 0, sum = 0, squares = 0;
  float low = sums.low;
  float high = sums.high;
#pragma omp simd reduction(+ : c, s, tc, ts, c2, s2, sum, squares) reduction(min : low) reduction(max : high)
  for (std::size_t i = 0; i < frames_; ++i) {
    const float raw = samples[i];
    const float x = raw - origin;
    const float tilted = x * tilt_[i];
    c += x * cos_[i];
    s += x * sin_[i];
    tc += tilted * cos_[i];
    ts += tilted * sin_[i];
    c2 += x * cos2_[i];
    s2 += x * sin2_[i];
    sum += x;
    squares += x * x;
    low = raw < low ? raw : low;
    high = raw > high ? raw : high;
  }
  sums.first += Phasor(c, -s);
  sums.tilted += Phasor(tc, -ts);
  sums.second += Phasor(c2, -s2);
  sums.sum += sum;
  sums.sum_of_squares += squares;
  sums.low = low;
  sums.high = high;
}

}  // namespace heavyspot
