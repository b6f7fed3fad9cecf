#pragma once

#include "balance/job.h"
#include "core/progress.h"
#include "formats/files.h"

namespace heavyspot {

/// Reads a job file and measures its recordings.
[[nodiscard]] Job load_job(const Path& path, const Progress& progress = {});

}  // namespace heavyspot
