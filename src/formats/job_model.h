#pragma once

#include "balance/job.h"
#include "formats/toml_file.h"

namespace heavyspot {

/// The keys of the model-based methods: `rotor`, [calibration] and each sensor's `target`. The sensors must
/// have been read.
void read_model(const TomlValue& file, Job& job);

}  // namespace heavyspot
