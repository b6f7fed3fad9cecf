#pragma once

#include <optional>
#include <string>
#include <vector>

#include "balance/plane.h"
#include "balance/run_recording.h"
#include "core/conventions.h"

namespace heavyspot {

/// One sensor's 1X in one run, before runout is subtracted.
struct Reading {
  Phasor value;  ///< SI, zero to peak; real when the phase is unknown
  bool has_phase = true;
  std::optional<Speed> speed;
  /// Standard deviation of each of the real and imaginary parts of `value`, where it was measured.
  std::optional<double> scatter;
  /// dX/dΩ, where the record shows one that stands clear of its noise.
  std::optional<Phasor> change_with_speed;
  /// Of all in a recorded signal but its 1X, on the scale of `value`.
  std::optional<double> other_rms;
  /// The rms velocity over the band of ISO 20816-3, m/s.
  std::optional<double> broadband;
};

struct Run {
  std::string name;
  std::string condition;        ///< Runs are compared only within one condition
  std::vector<Phasor> weights;  ///< One a plane: all that is on the rotor beyond as found, kg at its radius
  std::vector<std::optional<Reading>> readings;  ///< One a sensor
  std::vector<Pieces> pieces;  ///< What each of `weights` is made of; empty if only the totals are known
  std::vector<RunRecording> recordings;

  [[nodiscard]] bool is_recorded(std::size_t sensor) const {
    for (const RunRecording& recording : recordings) {
      for (const RunRecording::Input& input : recording.inputs) {
        if (input.sensor == sensor) return true;
      }
    }
    return false;
  }
};

}  // namespace heavyspot
