#pragma once

#include <vector>

#include "balance/job.h"
#include "formats/toml_file.h"

namespace heavyspot {

/// Fills in the job's planes from [[plane]]. Its conventions must be set.
void read_planes(const TomlValue& file, Job& job);

/// A run's `weights`, one a plane. The job takes its mass unit from them.
[[nodiscard]] std::vector<Phasor> read_weights(const TomlValue& run, Job& job);

}  // namespace heavyspot
