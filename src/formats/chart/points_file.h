#pragma once

#include <optional>
#include <string>
#include <vector>

#include "chart/points.h"
#include "core/errors.h"
#include "formats/files.h"

namespace heavyspot::chart {

struct TableOptions {
  std::optional<std::string> sheet;
  std::vector<std::string> columns;  ///< Those to use, in order, by heading or by number from 1
  std::vector<double> curves;        ///< The curves' parameters, where their headings do not give them
};

struct PointsFile {
  Points points;
  std::string layout;  ///< How the table was understood, in words
  Warnings warnings;
};

/// A row for each point, a column for each curve, or two columns for each curve as WebPlotDigitizer writes
/// them.
[[nodiscard]] PointsFile read_points(const Path& path, const TableOptions& options = {});

/// A row for each place to evaluate. Columns are matched to `inputs` by their headings, or else taken in
/// order.
[[nodiscard]] Matrix read_places(const Path& path, const std::vector<std::string>& inputs,
                                 const TableOptions& options = {});

}  // namespace heavyspot::chart
