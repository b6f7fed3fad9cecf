#pragma once

#include "app/job_tracker.h"

namespace heavyspot {

/// The run with its recordings tracked, and a steady reading from each that is no sweep. Warnings go to the
/// job.
[[nodiscard]] Run measure_run(const RunInput& input, JobTracker& tracker, Job& job);

}  // namespace heavyspot
