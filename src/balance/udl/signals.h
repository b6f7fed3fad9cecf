#pragma once

#include <vector>

#include "balance/job.h"
#include "balance/udl/findings.h"

namespace heavyspot::udl {

/// A run's band-passed signals at about twenty samples a turn, in SI and without runout. The filter's gain is
/// undone at 1X.
struct Signals {
  double speed = 0;
  double step_s = 0;
  double duration_s = 0;  ///< Of the whole recording
  Vector angles;          ///< Of the shaft
  Matrix values;          ///< A column for each of the job's sensors; zero for those that were not read
  FilterView view;        ///< Of the sensor of motion that reads the most

  /// Central differences, scaled to be exact at 1X. The first and last samples are wrong.
  [[nodiscard]] Vector velocity(const Vector& signal) const;
  [[nodiscard]] Vector acceleration(const Vector& signal) const;
  /// The signal whose 1X is `factor` times that of `signal`.
  [[nodiscard]] Vector times(Phasor factor, const Vector& signal) const;
  /// The signal whose 1X is the sum of the sensors' times their factors.
  [[nodiscard]] Vector combine(const ComplexVector& factors) const;

  /// The samples that the filter's start and end have not disturbed.
  Index first_good = 0;
  Index good_count = 0;
};

/// How many turns a plot shows.
inline constexpr double turns_shown = 4;

/// Throws unless one recording holds all the run's sensors, for enough turns at one speed.
[[nodiscard]] Signals signals_of(const Job& job, const Run& run);

}  // namespace heavyspot::udl
