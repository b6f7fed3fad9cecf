#pragma once

#include "formats/file_groups.h"

namespace heavyspot {

struct SheetText {
  FileBytes file;
  std::size_t rows_of_numbers = 0;
};

/// A sheet as delimited text in a scratch file, with a line for each row.
[[nodiscard]] SheetText sheet_as_text(const Path& path, std::size_t sheet, const Progress& progress);

/// A group for each sheet that holds numbers, read as delimited text is.
[[nodiscard]] FileGroups read_workbook(const Path& path, const Progress& progress);

}  // namespace heavyspot
