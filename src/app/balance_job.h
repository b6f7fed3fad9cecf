#pragma once

#include <optional>
#include <string>
#include <vector>

#include "balance/advice/trial.h"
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

/// What the job's machine would do with `weights`, each written as "A: 5 g @ 30", beyond as found.
[[nodiscard]] BalancedJob try_weights(const Path& path, const std::vector<std::string>& weights,
                                      const Progress& progress = {});

struct AdvisedJob {
  Job job;
  std::optional<TrialAdvice> advice;
};

[[nodiscard]] AdvisedJob suggest_trial(const Path& path, const Progress& progress = {});

void save_coefficients(const BalancedJob& balanced, const Path& path, Overwrite overwrite);

/// Throws BadInput unless the method fitted the rotor.
void save_model(const BalancedJob& balanced, const Path& path, Overwrite overwrite);

}  // namespace heavyspot
