#pragma once

#include <vector>

#include "balance/result.h"

namespace heavyspot {

/// The job's answer by its method. Throws CannotAnswer rather than give a weight that may do harm.
[[nodiscard]] Result balance(const Job& job, const Progress& progress = {});

/// Everything that follows a method: solve, place, guard, predict and judge.
[[nodiscard]] Result answer(const Job& job, Estimate estimate, const Progress& progress = {});

/// What the job's machine would do with these pieces, one list a plane, as all that it carries beyond as
/// found.
[[nodiscard]] Result what_if(const Job& job, const std::vector<Pieces>& pieces,
                             const Progress& progress = {});

}  // namespace heavyspot
