#pragma once

#include <optional>
#include <vector>

#include "core/units.h"
#include "formats/csv_writer.h"
#include "formats/files.h"
#include "linkage/learning.h"

namespace heavyspot::linkage {

/// The columns x and y, in the unit that their headings state, or else in `unit`.
[[nodiscard]] std::vector<Xy> read_path_points(const Path& path, std::optional<Unit> unit,
                                               Warnings& warnings);

/// Columns for time, both angles, the servo's torque and perhaps the crank's, each found by its heading.
[[nodiscard]] TrialLog read_trial_log(const Path& path, Warnings& warnings);
[[nodiscard]] CsvTable table_of(const TrialLog& log);

}  // namespace heavyspot::linkage
