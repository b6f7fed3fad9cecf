#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "balance/model_based/found_unbalance.h"

namespace heavyspot::tcbm {

struct UsedMode {
  Speed speed;
  double damping_ratio = 0;
  std::string source;  ///< "model", "bode" or "typed"
};

/// A short stretch of one plane's identified force, N.
struct ForceSpan {
  double time_s = 0;
  std::array<double, 2> least{HUGE_VAL, HUGE_VAL};  ///< In x and in y
  std::array<double, 2> most{-HUGE_VAL, -HUGE_VAL};
  double per_unbalance = 0;  ///< √(Ω⁴ + α²)
};

struct Findings {
  std::vector<UsedMode> modes;
  std::vector<model_based::FoundUnbalance> unbalances;  ///< One a plane, as found
  std::vector<std::vector<ForceSpan>> forces;
  std::vector<double> sizes;  ///< Of each plane's unbalance in the run used, kg m
  double misfit = 0;          ///< The share of the forces' 1X that no constant unbalance explains
};

}  // namespace heavyspot::tcbm
