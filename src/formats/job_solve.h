#pragma once

#include "balance/job.h"
#include "formats/toml_file.h"

namespace heavyspot {

/// Fills in the job's options from [solve]. Its method, sensors and planes must be set.
void read_solve_options(const TomlValue& file, Job& job);

/// "1 %" or 0.01, up to a half.
[[nodiscard]] double parse_share(std::string_view typed);

/// An amplitude with no phase, as SI zero to peak, in the sensor's terms unless it names others: "50",
/// "50 um" or "2 mil pp".
[[nodiscard]] double read_amplitude(const TomlValue& typed, const Scale& scale);

/// One limit for all the sensors that it can apply to, or a table of limits by sensor.
[[nodiscard]] VibrationLimits read_vibration_limits(const TomlValue& typed,
                                                    const std::vector<Sensor>& sensors);

}  // namespace heavyspot
