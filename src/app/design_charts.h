#pragma once

#include "formats/chart/chart_file.h"
#include "report/chart_report.h"

namespace heavyspot::chart {

/// From a table of points, or from a chart file: the saved work of the station's page.
[[nodiscard]] FittedChart fit_file(const Path& path, const TableOptions& options = {},
                                   const Progress& progress = {});

/// Of a chart file that has a picture.
[[nodiscard]] Traced trace_file(const Path& path);

void save_model(const Model& model, const Path& path, Overwrite overwrite);

[[nodiscard]] Evaluation evaluate_file(const Path& model_path, const Path& places,
                                       const TableOptions& options = {});
/// At places typed as "10, 8". Throws `out_of_range` for one outside the chart.
[[nodiscard]] Evaluation evaluate_typed(const Model& model, const std::vector<std::string>& places);

/// In the form that the name's ending asks for: .c, .py, .xlsx, .txt for one cell's formula, or .json.
void export_model(const Model& model, const Path& path, Overwrite overwrite);

}  // namespace heavyspot::chart
