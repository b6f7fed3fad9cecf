#pragma once

#include <optional>
#include <vector>

#include "balance/job.h"
#include "signal/tracking/sweep.h"

namespace heavyspot {

/// A 1X vector for each turn and channel of a record whose speed changes.
struct SweepVectors {
  std::vector<SweepPoint> turns;
  ComplexMatrix vectors;  ///< Turns × channels
  Matrix variances;       ///< Of their noise

  [[nodiscard]] bool is_rising() const { return turns.back().speed > turns.front().speed; }
};

/// In the channels' raw numbers.
[[nodiscard]] SweepVectors sweep_vectors(const Track& track);
/// In SI and each sensor's dimension, with runout.
[[nodiscard]] SweepVectors sweep_vectors(const Job& job, const RunRecording& recording);

/// Each run-up and each coast-down in the record, in order.
[[nodiscard]] std::vector<SweepVectors> legs_of(const SweepVectors& sweep);

/// A channel's vector at standstill, from a + bΩ² through the slowest turns. None if they are not slow
/// enough.
[[nodiscard]] std::optional<Phasor> slow_roll_vector(const SweepVectors& sweep, Index channel);

/// The job, with runout from the slow roll of its sweeps for each probe that has none.
[[nodiscard]] Job with_slow_roll(Job job);

[[nodiscard]] bool has_sweeps(const Job& job);

}  // namespace heavyspot
