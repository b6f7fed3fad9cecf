#pragma once

#include "balance/job.h"
#include "balance/result.h"
#include "core/progress.h"
#include "formats/files.h"

namespace heavyspot {

struct BalancedJob {
  Job job;
  Result result;
};

/// Reads a job file, measures its recordings and works out the answer.
[[nodiscard]] BalancedJob balance_job(const Path& path, const Progress& progress = {});

void save_coefficients(const BalancedJob& balanced, const Path& path, Overwrite overwrite);

}  // namespace heavyspot
