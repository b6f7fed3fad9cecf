#pragma once

#include "formats/job_file.h"
#include "formats/toml_file.h"

namespace heavyspot {

/// [one_run], [udl] and `history`. It sets the default of calibration.mass, so it comes before `read_model`.
void read_one_run_options(const TomlValue& file, JobFile& read);

[[nodiscard]] int parse_epochs(std::string_view text);

}  // namespace heavyspot
