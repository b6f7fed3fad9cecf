#pragma once

#include "balance/job.h"
#include "formats/toml_file.h"

namespace heavyspot {

/// The keys of the model-based methods: `rotor`, [calibration] and each sensor's `target`. The sensors must
/// have been read.
void read_model(const TomlValue& file, Job& job);

/// From "2 %". A bare number could be a share or a percentage.
[[nodiscard]] double parse_error_share(std::string_view typed);

}  // namespace heavyspot
