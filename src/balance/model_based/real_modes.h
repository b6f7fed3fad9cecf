#pragma once

#include "balance/model_based/setup.h"

namespace heavyspot::model_based {

/// Planar modes at their critical speeds, rising. The shapes have a column for each, with unit modal mass.
struct RealModes {
  Vector speeds;
  Vector damping_ratios;
  Matrix at_sensors;
  Matrix at_planes;
  Warnings warnings;  ///< Of a mode within reach that the job leaves out
};

/// The job's typed modes, or else those of `rotor`: as many as the job says, or all up to `reach` and at
/// least one. Each support counts with the mean of its two directions, and as rigid if it has no stiffness.
[[nodiscard]] RealModes real_modes(const Job& job, const Setup& setup, const Rotor& rotor, double reach);

[[nodiscard]] Matrix pseudo_inverse(const Matrix& matrix);

}  // namespace heavyspot::model_based
