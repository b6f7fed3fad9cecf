#pragma once

#include "balance/estimate.h"

namespace heavyspot::tcbm {

[[nodiscard]] Estimate estimate(const Job& job);

}  // namespace heavyspot::tcbm
