#pragma once

#include <vector>

#include "learn/kernels.h"

namespace heavyspot::learn {

/// Winograd's minimal filtering F(4, 3) (Lavin and Gray, 2016): four outputs of a three-tap filter from six
/// products, at the points 0, ±1, ±2 and ∞, in place of twelve.
///   outputs = from_points × ((filter_to_points × taps) ⊙ (to_points × inputs))
/// A longer line is cut into tiles of four. The transformed rows are ordered by point, then tile.
class Winograd {
 public:
  static constexpr int taps = 3;
  static constexpr int points = 6;

  /// For a line with one zero of padding at each end.
  explicit Winograd(int length);

  [[nodiscard]] int tiles() const { return (length_ + 3) / 4; }
  [[nodiscard]] Factor to_points() const { return {to_points_.data(), points * tiles(), length_}; }
  [[nodiscard]] Factor from_points() const { return {from_points_.data(), length_, points * tiles()}; }
  [[nodiscard]] static Factor filter_to_points();

 private:
  int length_;
  std::vector<float> to_points_;
  std::vector<float> from_points_;
};

}  // namespace heavyspot::learn
