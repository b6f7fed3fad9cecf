#pragma once

#include <vector>

#include "learn/radial_network.h"

// A unit on every point, with weights w from (K + ridge I) w + bias = targets and Σ w = 0. This is the mean
// of a Gaussian process, so the data say how likely each choice of widths and ridge is.
namespace heavyspot::learn {

/// Minus the log of the restricted likelihood of `targets`, at the best amplitude and but for a constant.
/// Infinite if the system cannot be solved.
[[nodiscard]] double surprise(const Kernels& kernels, const Matrix& points, const Vector& targets,
                              double ridge);

class RadialSmoother {
 public:
  RadialSmoother(const Kernels& kernels, const Matrix& points, const Vector& targets, double ridge);

  /// If not, the system is singular to working precision and the rest means nothing.
  [[nodiscard]] bool is_solved() const { return root_.size() > 0; }
  [[nodiscard]] const RadialNetwork& network() const { return network_; }
  /// How far the targets at `rows` lie above a fit to all the other points, with no need to fit again.
  [[nodiscard]] Vector misses_without(const std::vector<Index>& rows) const;

 private:
  RadialNetwork network_;
  Matrix root_;  ///< rootᵀ root turns targets into weights
};

}  // namespace heavyspot::learn
