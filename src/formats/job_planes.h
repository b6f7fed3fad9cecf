#pragma once

#include <vector>

#include "balance/job.h"
#include "formats/toml_file.h"

namespace heavyspot {

/// Fills in the job's planes from [[plane]]. Its conventions must be set.
void read_planes(const TomlValue& file, Job& job);

/// Fills in a run's weights and pieces from its table. The job takes its mass unit from them.
void read_weights(const TomlValue& table, Job& job, Run& run);

}  // namespace heavyspot
