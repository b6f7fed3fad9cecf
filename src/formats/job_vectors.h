#pragma once

#include "formats/job_file.h"
#include "formats/job_terms.h"

namespace heavyspot {

/// The speeds at which tables of vectors are read. A run that gives none keeps those of the one before.
using TableSpeeds = std::vector<Speed>;

/// A run given by `vectors`, as a run of typed readings for each speed, and one for its slow roll.
[[nodiscard]] std::vector<RunInput> read_vector_runs(const TomlValue& table, const RunInput& input,
                                                     const Terms& terms, const JobFile& file,
                                                     TableSpeeds& speeds);

}  // namespace heavyspot
