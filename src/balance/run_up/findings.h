#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "balance/model_based/found_unbalance.h"

namespace heavyspot::run_up {

struct FoundCritical {
  Speed speed;
  double damping_ratio = 0;
  std::string whirl;
};

/// A value of the given model, and what the fit made of it. A support's are those at the middle of the range.
struct ModelChange {
  std::string what;
  std::string unit;
  std::optional<double> given;
  double fitted = 0;
};

/// One sensor in one recording, smoothed as for the fit and without runout. SI, in the sensor's dimension.
struct FittedCurve {
  std::size_t run = 0;
  std::size_t sensor = 0;
  std::vector<double> speeds;
  std::vector<Phasor> measured;
  std::vector<Phasor> fitted;
};

struct Findings {
  Speed least_speed;
  Speed top_speed;
  double misfit = 0;   ///< The share of the recordings left unexplained, beyond their noise
  double strain = 0;   ///< How far the model moved, in standard deviations of the prior
  double assured = 0;  ///< The share of the predicted fall that nine in ten plausible machines reach
  /// What weights did over what the model expected, if runs with different weights show it.
  std::optional<Phasor> weight_effect;
  std::vector<model_based::FoundUnbalance> unbalances;
  std::vector<FoundCritical> criticals;
  std::vector<ModelChange> changes;
  std::vector<FittedCurve> curves;
  std::shared_ptr<const Rotor> updated;
};

}  // namespace heavyspot::run_up
