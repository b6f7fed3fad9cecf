#pragma once

#include <vector>

#include "balance/influence/row_fit.h"

namespace heavyspot::influence {

/// Refuses a job in which some plane's trial did too little beside the readings, their scatter or their
/// change with speed, and warns where it was marginal. `rows` and `fits` match the machine's rows.
[[nodiscard]] Warnings check_trials(const Job& job, const Sensitivity& machine,
                                    const std::vector<RowData>& rows, const std::vector<RowFit>& fits);

}  // namespace heavyspot::influence
