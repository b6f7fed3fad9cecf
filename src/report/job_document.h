#pragma once

#include "balance/job.h"
#include "balance/result.h"
#include "report/document.h"

namespace heavyspot {

/// The record of a job: what to fit and the verdict first, then the machine and runs that they rest on.
[[nodiscard]] Document job_document(const Job& job, const Result& result);

}  // namespace heavyspot
