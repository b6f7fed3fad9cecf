#pragma once

#include "balance/one_run/identify.h"
#include "balance/udl/signals.h"
#include "core/progress.h"

namespace heavyspot::udl {

enum class Loss {
  as_published,  ///< On the bearing forces alone, at a constant rate, which leaves the unbalance outputs to
                 ///< chance
  with_physics,  ///< Also on the unbalance forces that balance the rotor's equations of motion
};

struct Learnt {
  ComplexVector unbalance;  ///< In the run, kg at each plane's radius
  std::size_t samples = 0;
  std::vector<double> losses;
  std::vector<ForceView> forces;
};

/// Trains the network from displacement, velocity and acceleration to the bearing and unbalance forces of the
/// job's last run, and fits a sine to each of the latter.
[[nodiscard]] Learnt learn_unbalance(const Job& job, const Signals& signals,
                                     const one_run::Identified& physics, Loss loss,
                                     const Progress& progress = {});

}  // namespace heavyspot::udl
