#pragma once

#include <optional>
#include <string>
#include <vector>

#include "balance/job.h"
#include "formats/recording_options.h"
#include "signal/calibration.h"

namespace heavyspot {

/// Where a sensor is found in recordings, and what its numbers mean.
struct SensorInput {
  std::optional<std::string> channel;  ///< A name, or a number counted from 1
  Calibration calibration;
  bool is_calibrated = false;  ///< If not, the unit that a recording states for the channel is believed
  bool expects_volts = false;  ///< The gain came from a sensitivity
  std::string place;
};

struct KeyphaseInput {
  std::optional<std::string> channel;
  KeyphaseOptions options;
};

/// A run as the file gives it: with its typed readings, or with the recordings that they will come from.
struct RunInput {
  Run run;
  std::vector<std::optional<Path>> recordings;   ///< One a sensor
  std::vector<std::optional<double>> broadband;  ///< Typed rms velocities: one a sensor, or none
  RecordingOptions reading;
  std::optional<Speed> speed;
  bool is_slow_roll = false;
  std::optional<bool> is_sweep;  ///< By default the recordings show it
};

/// A job file, read but with none of its recordings opened. `job.runs` is still empty.
struct JobFile {
  Job job;
  KeyphaseInput keyphase;
  std::vector<SensorInput> inputs;  ///< One a sensor
  std::vector<RunInput> runs;
  std::vector<Path> history;
};

[[nodiscard]] JobFile read_job_file(const Path& path);

}  // namespace heavyspot
