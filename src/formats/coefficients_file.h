#pragma once

#include <string>

#include "balance/job.h"
#include "formats/files.h"

namespace heavyspot {

/// A file that holds the machine's influence coefficients with their conventions, radii and speeds.
[[nodiscard]] std::string coefficients_text(const Job& job, const Sensitivity& machine);

/// Sets `job.coefficients` from such a file, converted to the job's sensors, planes and radii. A plane with
/// no radius takes the saved one.
void read_coefficients(const Path& path, Job& job);

}  // namespace heavyspot
