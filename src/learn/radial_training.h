#pragma once

#include <cstdint>
#include <vector>

#include "learn/radial_network.h"

namespace heavyspot::learn {

struct TrainedRadial {
  RadialNetwork network;
  int steps = 0;
  std::vector<double> errors;  ///< The sum of squared errors after each step, where training knows it
};

struct GrowthGoal {
  double squared_error = 0;  ///< Summed over the points
  Index most_units = 1000;
};

/// Orthogonal least squares: each step adds the one of `candidates` that removes most of the error, until the
/// goal is met or the rest add nothing new.
[[nodiscard]] TrainedRadial grow_network(const Kernels& kernels, const Matrix& candidates,
                                         const Matrix& points, const Vector& targets, const GrowthGoal& goal);

/// Gaussian units on centres from online K-means: each point in turn draws its nearest centre towards it, by
/// a share that falls from pass to pass until they settle. The weights are then a linear solve. A step is a
/// pass.
[[nodiscard]] TrainedRadial cluster_network(const Matrix& points, const Vector& targets, Index units,
                                            std::uint32_t seed);

}  // namespace heavyspot::learn
