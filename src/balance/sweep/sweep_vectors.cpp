#include "balance/sweep/sweep_vectors.h"

#include <algorithm>
#include <utility>

#include "balance/solve/span.h"
#include "core/statistics.h"

namespace heavyspot {

SweepVectors sweep_vectors(const Track& track) {
  const Index turns = std::ssize(track.turns);
  const Index channels = std::ssize(track.turns.front().channels);
  SweepVectors sweep{speed_curve(track), ComplexMatrix(turns, channels), Matrix(turns, channels)};
  for (Index c = 0; c < channels; ++c) {
    const double density = noise_density(track, c);
    for (Index k = 0; k < turns; ++k) {
      sweep.vectors(k, c) = track.turns[k].channels[c].first;
      sweep.variances(k, c) = density * sweep.turns[k].speed;
    }
  }
  return sweep;
}

SweepVectors sweep_vectors(const Job& job, const RunRecording& recording) {
  SweepVectors sweep = sweep_vectors(*recording.track);
  for (Index c = 0; c < sweep.vectors.cols(); ++c) {
    const RunRecording::Input& input = recording.inputs[c];
    const Dimension shown = job.sensors[input.sensor].scale.unit.dimension;
    for (Index k = 0; k < sweep.vectors.rows(); ++k) {
      const Phasor factor = calibration_factor(input.calibration, shown, {sweep.turns[k].speed});
      sweep.vectors(k, c) *= factor;
      sweep.variances(k, c) *= std::norm(factor);
    }
  }
  return sweep;
}

std::vector<SweepVectors> legs_of(const SweepVectors& sweep) {
  const std::vector<SweepPoint>& turns = sweep.turns;
  // The speed must go back by this much to end a leg.
  const double reversal = 0.15 * std::ranges::max(turns, {}, &SweepPoint::speed).speed;
  constexpr Index least_turns = 12;
  std::vector<SweepVectors> legs;
  const auto add = [&](Index first, Index last) {
    const Index count = last + 1 - first;
    if (count < least_turns) return;
    legs.push_back({{turns.begin() + first, turns.begin() + last + 1},
                    sweep.vectors.middleRows(first, count),
                    sweep.variances.middleRows(first, count)});
  };
  Index start = 0;
  Index farthest = 0;
  double way = 0;
  for (Index k = 1; k < std::ssize(turns); ++k) {
    const double change = turns[k].speed - turns[farthest].speed;
    if (way * change > 0) farthest = k;
    if (way * change > 0 || std::abs(change) < reversal) continue;
    if (way != 0) add(std::exchange(start, farthest), farthest);
    way = change;
    farthest = k;
  }
  if (way != 0) add(start, farthest);
  return legs;
}

std::optional<Phasor> slow_roll_vector(const SweepVectors& sweep, Index channel) {
  const auto [least, most] = std::ranges::minmax(sweep.turns, {}, &SweepPoint::speed);
  if (least.speed > 0.25 * most.speed) return std::nullopt;
  std::vector<Index> slow;
  for (Index k = 0; k < std::ssize(sweep.turns); ++k) {
    if (sweep.turns[k].speed < std::max(1.6 * least.speed, 0.1 * most.speed)) slow.push_back(k);
  }
  // At the end of a coast-down a mode may still ring, and a few turns cannot tell that from runout.
  if (slow.size() < (least.time_s > most.time_s ? 6 : 3)) return std::nullopt;
  Residuals misses{ComplexMatrix(slow.size(), 2), -sweep.vectors(slow, channel)};
  for (Index n = 0; n < misses.size(); ++n)
    misses.matrix.row(n) << 1, square(sweep.turns[slow[n]].speed / least.speed);
  const ComplexVector fit = least_squares(misses).x;
  const Phasor runout = fit(0);
  const double noise = std::sqrt(sweep.variances(slow[0], channel));
  if (misses.at(fit).norm() / std::sqrt(slow.size()) > 0.3 * std::abs(runout) + 3 * noise)
    return std::nullopt;
  const double moved = (misses.offset.array() + runout).abs().maxCoeff();
  const double allowed = 0.15 * sweep.vectors.col(channel).cwiseAbs().maxCoeff() + 5 * noise;
  return moved <= allowed ? std::optional(runout) : std::nullopt;
}

Job with_slow_roll(Job job) {
  for (const Run& run : job.runs) {
    for (const RunRecording& recording : run.recordings) {
      if (!recording.is_sweep) continue;
      const SweepVectors sweep = sweep_vectors(job, recording);
      for (Index c = 0; c < sweep.vectors.cols(); ++c) {
        Sensor& sensor = job.sensors[recording.inputs[c].sensor];
        if (sensor.runout == 0.0 && recording.inputs[c].calibration.unit.dimension == Dimension::length &&
            sensor.scale.unit.dimension == Dimension::length)
          sensor.runout = slow_roll_vector(sweep, c).value_or(0);
      }
    }
  }
  return job;
}

bool has_sweeps(const Job& job) {
  return std::ranges::any_of(
      job.runs, [](const Run& run) { return std::ranges::any_of(run.recordings, &RunRecording::is_sweep); });
}

}  // namespace heavyspot
