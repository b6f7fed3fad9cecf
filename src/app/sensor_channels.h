#pragma once

#include <vector>

#include "formats/job_file.h"
#include "signal/tracking/order_tracker.h"

namespace heavyspot {

/// The channel of each of `sensors`. It is empty if one sensor takes whichever channel is not the key-phase.
[[nodiscard]] std::vector<std::size_t> sensor_channels(const JobFile& file,
                                                       const std::vector<std::size_t>& sensors,
                                                       const Layout& layout, bool has_keyphase);

/// Where the key-phase and each of `sensors` are in one recording. A sensor that names no channel takes
/// the one with its own name, or the only one beside the key-phase.
[[nodiscard]] TrackOptions match_channels(const JobFile& file, const std::vector<std::size_t>& sensors,
                                          BlockSource& source);

/// A sensor's calibration, given the unit that its channel states.
[[nodiscard]] Calibration calibration_for(const Sensor& sensor, const SensorInput& input,
                                          const Channel& channel, Warnings& warnings);

}  // namespace heavyspot
