#pragma once

#include <string>

#include "chart/model.h"
#include "formats/files.h"

// A model as code that needs nothing of Heavyspot. Each has the domain check.
namespace heavyspot::chart {

/// C99. The function gives NaN outside the chart.
[[nodiscard]] std::string as_c(const Model& model);
/// The function raises ValueError outside the chart.
[[nodiscard]] std::string as_python(const Model& model);
/// One cell's formula of A2, B2 and so on, which gives #N/A outside the chart. Throws `too_large` if it would
/// not fit in a cell.
[[nodiscard]] std::string as_cell_formula(const Model& model);
/// An xlsx workbook with the same formula to fill down, and its numbers on a second sheet.
void write_workbook(const Model& model, const Path& path);

}  // namespace heavyspot::chart
