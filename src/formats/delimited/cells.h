#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/bytes/line_reader.h"

namespace heavyspot::delimited {

using heavyspot::take_line;
using Cells = std::vector<std::string>;

/// Trimmed and unquoted. A space as the separator stands for any run of spaces and tabs.
[[nodiscard]] Cells split_cells(std::string_view line, char separator);

/// The cell, or an empty one past the end of the row.
[[nodiscard]] std::string_view cell_at(const Cells& cells, std::size_t column);

/// A finite number with this decimal mark, its thousands perhaps grouped by the other mark or by spaces.
[[nodiscard]] std::optional<double> cell_number(std::string_view cell, char decimal_mark);

/// Whether the cell is a number with either decimal mark.
[[nodiscard]] bool is_number(std::string_view cell);

/// Seconds since midnight, from "12:30:05.250" or "30:05.2", alone or after a date.
[[nodiscard]] std::optional<double> cell_clock(std::string_view cell);

}  // namespace heavyspot::delimited
