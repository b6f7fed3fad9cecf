#pragma once

#include <vector>

#include "balance/one_run/options.h"
#include "balance/one_run/steady_runs.h"

namespace heavyspot::one_run {

/// Where unbalance may be, and how it is likely to be shared.
struct Sites {
  std::vector<double> positions;  ///< The correction planes first
  /// Sites × independent patterns, each as large as is likely beside the typical unbalance of a plane.
  Matrix patterns;
};

/// Two planes or more may hold any force and moment, and each mass a share of stray unbalance. The rigid
/// prior adds loads at the probes that have neither force nor moment but explain any bending, which then says
/// nothing.
[[nodiscard]] Sites sites_of(const model_based::Setup& setup, const SteadyRun& run, Prior prior);

/// Places × sites: the lightest unbalances at `places` with the same force and moment as a unit at each site.
/// One place takes the force alone.
[[nodiscard]] Matrix lever_rule(const std::vector<double>& places, const std::vector<double>& sites);

[[nodiscard]] std::vector<double> plane_positions(const model_based::Setup& setup);

}  // namespace heavyspot::one_run
