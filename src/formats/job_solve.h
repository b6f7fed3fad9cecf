#pragma once

#include "balance/job.h"
#include "formats/toml_file.h"

namespace heavyspot {

/// Fills in the job's options from [solve]. Its method, sensors and planes must be set.
void read_solve_options(const TomlValue& file, Job& job);

}  // namespace heavyspot
