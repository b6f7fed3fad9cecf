#pragma once

#include <optional>
#include <string>

#include "formats/files.h"

namespace heavyspot {

/// A delimited text file as it is, or a sheet of an xlsx workbook as text with tabs, a line a row. The first
/// sheet is taken unless one is named.
[[nodiscard]] std::string read_table_text(const Path& path, const std::optional<std::string>& sheet = {});

}  // namespace heavyspot
