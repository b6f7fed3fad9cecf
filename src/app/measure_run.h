#pragma once

#include "app/job_tracker.h"

namespace heavyspot {

/// The run with a steady reading from each of its recordings. Warnings go to the job.
[[nodiscard]] Run measure_run(const RunInput& input, JobTracker& tracker, Job& job);

}  // namespace heavyspot
