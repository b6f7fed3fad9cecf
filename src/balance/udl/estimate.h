#pragma once

#include "balance/estimate.h"

namespace heavyspot::code {
inline constexpr Code not_trained{"not-trained"};
}  // namespace heavyspot::code

namespace heavyspot::udl {

/// Balancing by unsupervised deep learning (Zhong et al., 2021), with the physics of `one_run` in its loss.
[[nodiscard]] Estimate estimate(const Job& job, const Progress& progress = {});

}  // namespace heavyspot::udl
