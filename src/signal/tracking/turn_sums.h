#pragma once

#include <array>
#include <cmath>
#include <span>

#include "core/conventions.h"

namespace heavyspot {

/// The shaft angle through one turn: a cubic that meets the speeds at both marks.
struct TurnShape {
  double start_s = 0;
  double period_s = 1;
  double start_excess = 0;  ///< Speed at the first mark over the turn's mean speed, less one
  double end_excess = 0;
};

/// Integrals of a signal x over a turn, with θ running from 0 to 2π and dθ scaled to add up to 1.
struct TurnSums {
  Phasor first;   ///< ∫ x e^{−iθ}
  Phasor tilted;  ///< ∫ x cos(θ/2) e^{−iθ}, from which either half of a two-turn Hann window follows
  Phasor second;  ///< ∫ x e^{−2iθ}
  double sum = 0;
  double sum_of_squares = 0;
  float low = HUGE_VALF;
  float high = -HUGE_VALF;
};

/// The weights of those integrals for a stretch of frames, worked out once for all channels.
class TurnWeights {
 public:
  static constexpr std::size_t most_frames = 1160;  // So that the weights stay in the first-level cache

  TurnWeights() { ones_.fill(1); }

  void set_even(const TurnShape& turn, double first_s, double interval_s, std::size_t frames);
  void set_uneven(const TurnShape& turn, std::span<const double> times_s,
                  std::span<const double> intervals_s);

  /// Adds the integrals of `samples` less `origin`, which keeps a large offset from costing precision.
  /// `origin` counts among the extremes. As many samples from `wanted_next` are fetched into the cache
  /// meanwhile.
  void add(const float* samples, float origin, TurnSums& sums, const float* wanted_next) const;
  /// Adds the integrals of the constant 1.
  void add_unit(TurnSums& sums) const { add(ones_.data(), 0, sums, ones_.data()); }

 private:
  using Column = std::array<float, most_frames>;
  void fill(const TurnShape& turn);

  std::size_t frames_ = 0;
  alignas(32) Column share_{},
      step_{};  ///< Each frame's place in the turn's time, and the part that it stands for
  alignas(32) Column cos_{}, sin_{}, tilted_cos_{}, tilted_sin_{}, cos2_{}, sin2_{}, ones_{};
};

}  // namespace heavyspot
