#pragma once

#include <string>
#include <vector>

#include "chart/points.h"

// The networks of Fu and others (2013), which learn K_v from points on its chart.
namespace heavyspot::gear {

/// `count` points evenly along the AGMA curve of each whole A_v, both ends included. The inputs are speed and
/// A_v.
[[nodiscard]] chart::Points chart_samples(int count);

/// From a radial network grown on 21 points a curve, against the root of the speed. It is trained at the
/// first call. Throws `out_of_range` off the chart.
[[nodiscard]] double network_factor(double accuracy, double velocity);

struct NetworkTrial {
  std::string network;
  std::string inputs;
  int steps = 0;
  Index units = 0;
  double seconds = 0;
  double training_error = 0;  ///< Sums of squares
  double test_error = 0;
  double worst_on_test = 0;  ///< Shares of K_v
  double worst_between = 0;
  std::vector<double> history;  ///< The training error after each step, where it is known
  Vector test_shares;           ///< The error at each test point
};

struct NetworkComparison {
  Index training_points = 0;
  chart::Points test;
  std::vector<NetworkTrial> trials;
};

/// Trains each network on the paper's 147 points, with the speed as it is and under a root, and tests it on
/// the paper's 287 and halfway between the curves.
[[nodiscard]] NetworkComparison compare_networks(unsigned seed);

}  // namespace heavyspot::gear
