#pragma once

#include "balance/influence/observations.h"

namespace heavyspot::influence {

/// Refuses a row whose runs, or whose saved coefficients, are at clearly different speeds.
void check_speeds(const Job& job, const RowData& data, Warnings& warnings);

/// The most that differences in speed moved a reading of this row, going by the change of 1X with speed
/// that recordings or repeated runs show. Zero if they show none.
[[nodiscard]] double change_due_to_speed(const RowData& data);

}  // namespace heavyspot::influence
