#pragma once

#include <string>

#include "core/errors.h"
#include "core/progress.h"
#include "formats/files.h"

namespace heavyspot {

struct JobReport {
  std::string pdf;
  Warnings warnings;
};

/// Balances a job and sets it out as a PDF, with `about` under its title. A job that is refused gives no
/// report.
[[nodiscard]] JobReport report_job(const Path& path, const std::string& about, const Progress& progress = {});

}  // namespace heavyspot
