#pragma once

#include "balance/estimate.h"

namespace heavyspot::run_up {

/// Fits the unbalance and the job's rotor model together to every run, and predicts from the fitted model.
[[nodiscard]] Estimate estimate(const Job& job, const Progress& progress = {});

}  // namespace heavyspot::run_up
