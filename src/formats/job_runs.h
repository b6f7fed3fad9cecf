#pragma once

#include "formats/job_file.h"
#include "formats/job_terms.h"

namespace heavyspot {

/// Fills in the runs from [[run]]. The job's sensors and planes must be set.
void read_runs(const TomlValue& file, const Terms& terms, JobFile& into);

}  // namespace heavyspot
