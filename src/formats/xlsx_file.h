#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/progress.h"
#include "formats/files.h"

namespace heavyspot {

/// The cells of a row from column A to the last that holds anything. A number has a decimal point and all its
/// digits, a formula its last result, a truth value 0 or 1, and a time of day reads "12:30:05.250000".
using SheetRow = std::vector<std::string>;

/// Whether a file opens as a zip archive does, which an xlsx workbook is.
[[nodiscard]] bool is_xlsx(const Path& path);

/// The sheets of cells that are not hidden, in the order of their tabs. Errors here and below omit the path.
[[nodiscard]] std::vector<std::string> sheet_names(const Path& path);

/// Gives `take` every row from the first, the empty ones too, so that counting them gives their numbers.
void read_sheet(const Path& path, std::size_t sheet, const std::function<void(const SheetRow&)>& take,
                const Progress& progress = {});

/// A small sheet, whole. Throws BadInput past a million cells.
[[nodiscard]] std::vector<SheetRow> sheet_rows(const Path& path, std::size_t sheet = 0);

}  // namespace heavyspot
