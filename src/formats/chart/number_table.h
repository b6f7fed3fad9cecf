#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/errors.h"
#include "formats/delimited/cells.h"

namespace heavyspot::chart {

struct NumberColumn {
  std::string heading;
  std::string upper_heading;   ///< From the row above the heading's
  std::vector<double> values;  ///< NaN for an empty cell
};

/// The columns of numbers in a table. Unlike a recording's they may be of different lengths, and a damaged
/// cell is an error.
struct NumberTable {
  std::vector<NumberColumn> columns;
  std::vector<std::size_t> lines;  ///< Of each row
  Warnings warnings;
};

[[nodiscard]] NumberTable read_number_table(std::string_view text);

/// "Av = 6" is the number 6 with the words "Av".
struct NumberedLabel {
  double number = 0;
  std::string words;
};

/// Of the number after an equals sign, or else the first, unless that is in a unit's brackets.
[[nodiscard]] std::optional<NumberedLabel> numbered_label(std::string_view typed);

}  // namespace heavyspot::chart

namespace heavyspot::code {
inline constexpr Code cells_unused{"cells-unused"};
}
