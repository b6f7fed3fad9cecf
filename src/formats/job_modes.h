#pragma once

#include "balance/job.h"
#include "formats/toml_file.h"

namespace heavyspot {

/// [modes] and each [[mode]]. The sensors and planes must have been read.
void read_modes(const TomlValue& file, Job& job);

}  // namespace heavyspot
