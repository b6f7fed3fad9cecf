#pragma once

#include "balance/run_up/fit.h"
#include "core/progress.h"

namespace heavyspot::run_up {

/// The best model found from the given one and from draws of the prior. A model whose criticals lie far from
/// the recording's cannot find them by descent, so it draws again for as long as the fit is poor.
[[nodiscard]] Candidate search(const Fit& fit, const Progress& progress);

}  // namespace heavyspot::run_up
