#pragma once

#include "balance/job.h"
#include "balance/result.h"
#include "core/progress.h"

namespace heavyspot {

/// The job's answer by its method. Throws CannotAnswer rather than give a weight that may do harm.
[[nodiscard]] Result balance(const Job& job, const Progress& progress = {});

}  // namespace heavyspot
