#pragma once

#include "balance/tcbm/findings.h"

namespace heavyspot::tcbm {

/// The transient characteristic-based method of Zhao et al. (2021), on the job's last run. The force at the
/// planes is F(t) = (Φ_pᵀ)⁺ diag(1/H_r(Ω(t))) Φ_s⁺ r(t), and each plane's unbalance u is that for which
/// u (Ω² − iα) e^{iθ} is nearest to it.
[[nodiscard]] Findings identify(const Job& job, Warnings& warnings);

}  // namespace heavyspot::tcbm
