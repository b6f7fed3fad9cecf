#pragma once

#include <vector>

#include "balance/model_based/setup.h"

namespace heavyspot::code {
inline constexpr Code no_force_sensor{"no-force-sensor"};
}  // namespace heavyspot::code

namespace heavyspot::one_run {

/// A run's readings without runout. Vectors have an entry for each of the job's sensors.
struct SteadyRun {
  double speed = 0;
  std::vector<std::size_t> sensors;  ///< Those that were read
  ComplexVector values;
  Vector noise;           ///< Of each of the real and imaginary parts
  ComplexVector weights;  ///< One a plane, as the model's unbalance
  double force = 0;       ///< rms of the force sensors
  double motion = 0;      ///< rms displacement at the other sensors
  double stiffness = 0;   ///< Roughly: the force over the motion nearest to the bearings
};

/// Throws unless each run has a speed, phases, and the sensors that a balance of forces needs.
[[nodiscard]] std::vector<SteadyRun> steady_runs(const Job& job, const model_based::Setup& setup);

[[nodiscard]] inline bool reads_force(const Pickup& pickup) { return pickup.reads == Dimension::force; }

/// The places along the shaft at which `run` read motion, each once.
[[nodiscard]] std::vector<double> motion_places(const model_based::Setup& setup, const SteadyRun& run);

/// One a plane.
[[nodiscard]] ComplexVector unbalance_per_kg(const model_based::Setup& setup);

}  // namespace heavyspot::one_run
