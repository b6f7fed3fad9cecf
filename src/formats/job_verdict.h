#pragma once

#include "balance/job.h"
#include "formats/toml_file.h"

namespace heavyspot {

/// Fills in the job's nameplate from [machine] and its rules from [verdict]. Its sensors and planes must be
/// set.
void read_verdict_options(const TomlValue& file, Job& job);

/// A run's overall velocity, m/s rms: "4.5 mm/s", or "4.5" for a sensor that reads velocity.
[[nodiscard]] double read_broadband(const TomlValue& typed, const Scale& sensor);

}  // namespace heavyspot
