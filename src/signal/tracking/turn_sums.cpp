#include "signal/tracking/turn_sums.h"

#include <algorithm>
#include <cstring>

#include "core/vector_code.h"

namespace heavyspot {
namespace {

constexpr std::size_t lanes = 8;
using Lanes = float __attribute__((vector_size(lanes * sizeof(float))));

[[gnu::always_inline]] inline Lanes load(const float* from) {
  Lanes values;
  std::memcpy(&values, from, sizeof values);
  return values;
}

[[gnu::always_inline]] inline float total(const Lanes& v) {
  return ((v[0] + v[4]) + (v[2] + v[6])) + ((v[1] + v[5]) + (v[3] + v[7]));
}

}  // namespace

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
    tilted_cos_[i] = weight * c * half_cos;
    tilted_sin_[i] = weight * s * half_cos;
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

HEAVYSPOT_VECTOR_CLONES void TurnWeights::add(const float* samples, float origin, TurnSums& sums,
                                              const float* wanted_next) const {
  Lanes c{}, s{}, tc{}, ts{}, c2{}, s2{}, sum{}, squares{};
  Lanes low = Lanes{} + origin;
  Lanes high = low;
  const auto add_lanes = [&](std::size_t i, const float* from) __attribute__((always_inline)) {
    const Lanes raw = load(from);
    const Lanes x = raw - origin;
    c += x * load(&cos_[i]);
    s += x * load(&sin_[i]);
    tc += x * load(&tilted_cos_[i]);
    ts += x * load(&tilted_sin_[i]);
    c2 += x * load(&cos2_[i]);
    s2 += x * load(&sin2_[i]);
    sum += x;
    squares += x * x;
    low = raw < low ? raw : low;
    high = raw > high ? raw : high;
  };
  std::size_t i = 0;
  for (; i + lanes <= frames_; i += lanes) {
    __builtin_prefetch(wanted_next + i);
    add_lanes(i, samples + i);
  }
  if (i < frames_) {
    std::array<float, lanes> rest{};
    for (std::size_t k = 0; k < lanes; ++k) rest[k] = i + k < frames_ ? samples[i + k] : origin;
    add_lanes(i, rest.data());
  }
  sums.first += Phasor(total(c), -total(s));
  sums.tilted += Phasor(total(tc), -total(ts));
  sums.second += Phasor(total(c2), -total(s2));
  sums.sum += total(sum);
  sums.sum_of_squares += total(squares);
  for (std::size_t k = 0; k < lanes; ++k) {
    sums.low = std::min(sums.low, low[k]);
    sums.high = std::max(sums.high, high[k]);
  }
}

}  // namespace heavyspot
