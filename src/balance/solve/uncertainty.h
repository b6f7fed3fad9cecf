#pragma once

#include <vector>

#include "balance/sensitivity.h"
#include "balance/solve/problem.h"
#include "core/progress.h"

namespace heavyspot {

/// Machines drawn from the errors of `machine` with a fixed seed: from 500 for a small job to 100 for a large
/// one. None if it states no errors.
[[nodiscard]] std::vector<Residuals> plausible_machines(const Sensitivity& machine);

/// The best weights for each machine. Solving again, where a derivative would be quicker, holds also where a
/// limit starts to bind, another reading becomes the peak, or a coefficient is small beside its error.
[[nodiscard]] std::vector<ComplexVector> plausible_weights(Problem problem,
                                                           const std::vector<Residuals>& machines,
                                                           const Progress& progress = {});

/// The radius about Σ mix × `centre` that holds that sum for 95 in 100 of `samples`; 0 if there are none.
[[nodiscard]] double radius95(const std::vector<ComplexVector>& samples, const ComplexVector& centre,
                              const ComplexVector& mix);

}  // namespace heavyspot
